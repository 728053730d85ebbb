package clgauge.console;

import java.io.Console;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** Progress on standard error: a bar with the time left on a terminal, plain lines anywhere else. */
public final class Progress implements AutoCloseable {
    private static final int BAR_WIDTH = 20;
    private static final int LINE_WIDTH = 79;

    private final PrintStream out;
    private final boolean terminal;
    private final long start = System.nanoTime();
    private int total;
    private int begun;
    private String bar = "";
    private long lastDetail = start;

    public Progress(int total) {
        this(total, System.err, standardErrorIsTerminal());
    }

    Progress(int total, PrintStream out, boolean terminal) {
        this.total = total;
        this.out = out;
        this.terminal = terminal;
    }

    private static boolean standardErrorIsTerminal() {
        try {
            return Files.readSymbolicLink(Path.of("/proc/self/fd/2")).toString().matches("/dev/(pts|tty).*")
                    && !"dumb".equals(System.getenv("TERM"));
        } catch (IOException notLinux) {
            return Optional.ofNullable(System.console())
                    .filter(Console::isTerminal)
                    .isPresent();
        }
    }

    /** Announces the next step. */
    public synchronized void begin(String step) {
        int done = begun++;
        if (!terminal) {
            out.println("[" + begun + "/" + total + "] " + step);
            return;
        }
        long seconds = done == 0
                ? 0
                : Duration.ofNanos(System.nanoTime() - start)
                        .multipliedBy(total - done)
                        .dividedBy(done)
                        .toSeconds();
        bar = bar((double) done / total) + " " + begun + "/" + total + (done == 0 ? "" : left(seconds));
        redraw(bar + "  " + step);
    }

    /** For work that ends with its time at the latest, and whose steps cannot be counted beforehand. */
    public synchronized void begin(String step, Duration spent, Duration allowed) {
        if (terminal) {
            bar = bar(Math.min(1, (double) spent.toMillis() / (double) Math.max(1, allowed.toMillis()))) + " at most"
                    + left(Math.max(0, allowed.minus(spent).toSeconds()));
            redraw(bar + "  " + step);
        } else {
            String ofAllowed = spent.compareTo(allowed) > 0 ? " s, past the budget" : "/" + allowed.toSeconds() + " s";
            out.println("[" + spent.toSeconds() + ofAllowed + "] " + step);
        }
    }

    private static String bar(double done) {
        int filled = (int) (BAR_WIDTH * done);
        return "[" + "#".repeat(filled) + "-".repeat(BAR_WIDTH - filled) + "]";
    }

    private static String left(long seconds) {
        return String.format(Locale.ROOT, " %d:%02d left", seconds / 60, seconds % 60);
    }

    /** How far a long step has come. A log gets one such line every ten seconds at most. */
    public synchronized void detail(String line) {
        if (terminal) {
            redraw(bar + line);
        } else if (System.nanoTime() - lastDetail > TimeUnit.SECONDS.toNanos(10)) {
            lastDetail = System.nanoTime();
            out.println(line);
        }
    }

    /** Takes steps off the total that will not be needed after all. */
    public synchronized void drop(int steps) {
        total -= steps;
    }

    /** A line that stays. */
    public synchronized void say(String line) {
        close();
        out.println(line);
    }

    private void redraw(String line) {
        out.printf("\r%-" + LINE_WIDTH + "." + LINE_WIDTH + "s\r", line);
        out.flush();
    }

    @Override
    public synchronized void close() {
        if (terminal) {
            redraw("");
        }
    }
}
