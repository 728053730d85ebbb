package clgauge.process;

import java.util.ArrayDeque;
import java.util.Deque;

/** The last lines that a child printed. */
final class OutputTail {
    private static final int LINES = 20;
    private static final int LINE_LENGTH = 300;

    private final Deque<String> lines = new ArrayDeque<>();

    synchronized void add(String line) {
        // A JVM's crash banner pads its message with lines that hold one '#'.
        if (!line.isBlank() && !line.strip().equals("#")) {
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
