package clgauge.harness;

import clgauge.analysis.interval.Estimate;
import clgauge.harness.worker.Outcome;
import clgauge.harness.worker.Sample;
import clgauge.model.Bound;
import clgauge.model.Conditions;
import clgauge.model.Figure;
import clgauge.model.Quality;
import clgauge.model.Series;
import clgauge.process.JobFailure;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Holds what is known of one case so far, and gives its rows. One bad sample takes away the figures of all the others.
 */
public class CaseSamples {
    /** Fewer samples give no interval worth having. If fewer are undisturbed, the disturbed ones have to serve too. */
    private static final int LEAST_SAMPLES = 3;

    /** A card's clock moves in steps of about this share, and may rest on the next one in the next run. */
    private static final double CLOCK_STEP = 0.0075;

    private final Series series;
    private final double precision;
    private SampleSet all;
    private SampleSet undisturbed;
    private double drift;
    private @Nullable Figure ending;
    private @Nullable List<Figure> results;

    /** An interval that is wider than {@code precision} falls short. */
    public CaseSamples(Series series, double precision) {
        this.series = series;
        this.precision = precision;
        all = new SampleSet(series);
        undisturbed = new SampleSet(series);
    }

    /** Tells whether it was skipped or has failed, and so gets no more samples. */
    boolean hasEnded() {
        return ending != null;
    }

    boolean hasFailed() {
        return ending != null && ending.status().isFinding();
    }

    public void add(Outcome.Figures figures, boolean disturbed) {
        String latencyLine = Optional.ofNullable(figures.distributions().get(""))
                .map(operations -> LatencyLog.line(series, operations))
                .orElse("");
        all.add(figures, latencyLine, disturbed);
        if (!disturbed) {
            undisturbed.add(figures, latencyLine, false);
        }
        results = null;
    }

    public void end(Figure.Status status, String why, String repeat) {
        ending =
                new Figure(series, status, Figure.TIME, null, "us", null, null, why, "", 0, repeat, Quality.UNRECORDED);
        all = new SampleSet(series);
        undisturbed = new SampleSet(series);
    }

    /** Returns nothing until the case has a sample. */
    Optional<Bound> bound() {
        return all.samples().stream().findFirst().map(Sample::bound);
    }

    /** Widens the interval by how far the host's speed has wandered. */
    public void allowForDrift(Conditions conditions) {
        drift = bound().map(conditions::drift).orElse(0.0);
        results = null;
    }

    /** Returns every sample that was taken, disturbed or not. */
    SampleSet all() {
        return all;
    }

    SampleSet undisturbed() {
        return undisturbed;
    }

    /** Returns the samples that its figures rest on. */
    SampleSet kept() {
        return undisturbed.samples().size()
                        >= Math.min(LEAST_SAMPLES, all.samples().size())
                ? undisturbed
                : all;
    }

    public List<Figure> results() {
        SampleSet kept = kept();
        if (ending != null || kept.samples().isEmpty()) {
            return Stream.ofNullable(ending).toList();
        } else if (results == null) {
            Bound bound = bound().orElseThrow();
            double halfWidth =
                    Math.max(Estimate.halfWidth(kept.times(), drift), bound == Bound.DEVICE ? CLOCK_STEP : 0);
            results = kept.rows(
                    halfWidth,
                    new Quality(
                            bound,
                            all.samples().size() - kept.samples().size(),
                            kept.samples().size() > undisturbed.samples().size(),
                            halfWidth > precision
                                    || (Double.isFinite(precision)
                                            && kept.samples().size() < LEAST_SAMPLES)));
        }
        return results;
    }

    public List<Figure> sampleRows() {
        return ending != null ? List.of(ending) : kept().sampleRows();
    }

    public static Figure.Status statusOf(JobFailure failure) {
        return switch (failure.kind()) {
            case FAILED -> Figure.Status.FAILED;
            case CRASHED -> Figure.Status.CRASHED;
            case TIMEOUT -> Figure.Status.TIMEOUT;
        };
    }
}
