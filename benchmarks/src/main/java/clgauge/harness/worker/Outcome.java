package clgauge.harness.worker;

import java.io.Serializable;
import java.util.Map;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** Says what came of a trial that did not fail. */
public sealed interface Outcome extends Serializable {
    record Skipped(String reason) implements Outcome {}

    /** {@code firstPhase} is the figure of the operation's first part, where the benchmark marks its end. */
    record Measured(Figures whole, @Nullable Figures firstPhase) implements Outcome {}

    /**
     * Holds a sample with its histograms, which are too large to keep.
     *
     * @param distributions holds the nanoseconds of single events, by the prefix of their percentiles' names; the
     *     operations themselves have the empty prefix
     */
    record Figures(Sample sample, Map<String, Histogram> distributions) implements Serializable {}
}
