package clgauge.harness.worker;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** Says what came of a trial that did not fail. */
public sealed interface Outcome extends Serializable {
    record Skipped(String reason) implements Outcome {}

    /** {@code firstPhase} is the figure of the operation's first part, where the benchmark marks its end. */
    record Measured(Figures whole, @Nullable Figures firstPhase) implements Outcome {
        /** Joins the turns that one process took at one case into that process's one sample. */
        public static Measured joined(List<Measured> turns) {
            List<Figures> phases = turns.stream()
                    .flatMap(turn -> Stream.ofNullable(turn.firstPhase))
                    .toList();
            return new Measured(
                    Figures.joined(turns.stream().map(Measured::whole).toList()),
                    phases.isEmpty() ? null : Figures.joined(phases));
        }
    }

    /**
     * Holds a sample with its histograms, which are too large to keep.
     *
     * @param distributions holds the nanoseconds of single events, by the prefix of their percentiles' names; the
     *     operations themselves have the empty prefix
     */
    record Figures(Sample sample, Map<String, Histogram> distributions) implements Serializable {
        private static Figures joined(List<Figures> turns) {
            Map<String, Histogram> merged = new TreeMap<>();
            turns.forEach(turn -> turn.distributions.forEach(
                    (prefix, histogram) -> merged.computeIfAbsent(prefix, _ -> TrialNotes.newHistogram())
                            .add(histogram)));
            return new Figures(Sample.joined(turns.stream().map(Figures::sample).toList()), merged);
        }
    }
}
