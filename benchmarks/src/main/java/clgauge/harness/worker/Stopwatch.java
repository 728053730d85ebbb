package clgauge.harness.worker;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.HdrHistogram.Histogram;

/** Records the single durations of an operation, or of its first phase, in nanoseconds. */
final class Stopwatch implements Serializable {
    /** Sums up one measured iteration. */
    record Iteration(long operations, long nanoseconds) implements Serializable {}

    final Histogram histogram = TrialNotes.newHistogram();
    final List<Iteration> iterations = new ArrayList<>();
    /** This is the very first duration, even if it fell in the warm-up. */
    long first = -1;

    private long operations;
    private long total;

    void beginIteration() {
        operations = 0;
        total = 0;
        if (iterations.isEmpty()) {
            histogram.reset();
            histogram.setStartTimeStamp(System.currentTimeMillis());
        }
    }

    /** Warm-up records too, so that the JIT compiler has seen this path before the measurement. */
    void record(long nanoseconds) {
        if (first < 0) {
            first = nanoseconds;
        }
        histogram.recordValue(nanoseconds);
        operations++;
        total += nanoseconds;
    }

    void endMeasuredIteration() {
        if (operations > 0) {
            iterations.add(new Iteration(operations, total));
            histogram.setEndTimeStamp(System.currentTimeMillis());
        }
    }
}
