package clgauge.process;

import clgauge.common.Redaction;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.regex.Pattern;

/** Keeps the last lines that a child printed. */
final class OutputTail {
    /** The tail goes into a failure's message, which must stay short enough to read. */
    private static final int LINES = 20;

    /** One very long line must not swamp that message. */
    private static final int LINE_LENGTH = 300;

    /** A JVM's crash banner is padded, and points to a file that goes with the scratch folder. */
    private static final Pattern NOISE = Pattern.compile("[#\\s]*|# An error report file.*|# .*crash-\\d+\\.log");

    private final Deque<String> lines = new ArrayDeque<>();

    synchronized void add(String printed) {
        String line = Redaction.message(printed);
        if (!NOISE.matcher(line).matches()) {
            lines.addLast(line.substring(0, Math.min(line.length(), LINE_LENGTH)));
            if (lines.size() > LINES) {
                lines.removeFirst();
            }
        }
    }

    synchronized void clear() {
        lines.clear();
    }

    synchronized String text() {
        return String.join("\n", lines);
    }
}
