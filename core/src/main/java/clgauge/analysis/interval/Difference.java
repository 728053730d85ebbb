package clgauge.analysis.interval;

import clgauge.model.Observation;
import java.util.OptionalInt;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.TDistribution;

/** Holds the logarithm of one observation's ratio to another, with Welch's error over their forks. */
public record Difference(double log, double standardError, double degreesOfFreedom) {
    /** Stands in for the degrees of freedom of a figure that is proved, not sampled. */
    private static final int CERTAIN = 1000;

    /** The search ends here, since advice to take still more samples would be of no use. */
    private static final int MOST_SAMPLES = 1000;

    public static Difference of(double ratio, Observation baseline, Observation other) {
        double first = Math.pow(baseline.standardError(), 2);
        double second = Math.pow(other.standardError(), 2);
        double welch =
                Math.pow(first + second, 2) / (first * first / freedom(baseline) + second * second / freedom(other));
        return new Difference(Math.log(ratio), Math.sqrt(first + second), Double.isNaN(welch) ? 1 : welch);
    }

    private static int freedom(Observation observation) {
        return observation.forks() == 0 ? CERTAIN : observation.forks() - 1;
    }

    public boolean hasInterval() {
        return !Double.isNaN(standardError);
    }

    /** Returns half the width of the 95% interval. */
    public double margin() {
        return Estimate.studentQuantile(degreesOfFreedom, 0.975) * standardError;
    }

    /** Says how often noise alone gives a difference this large, in either direction. */
    public double pValue() {
        if (log == 0 || standardError == 0) {
            return log == 0 ? 1 : 0;
        }
        return 2 * new TDistribution(null, degreesOfFreedom).cumulativeProbability(-Math.abs(log) / standardError);
    }

    public boolean isBeyond(double threshold) {
        return Math.abs(Math.expm1(log)) > threshold;
    }

    public boolean isSurelyWithin(double threshold) {
        // This asks whether the interval lies within it, without the cost of a quantile.
        double room = Math.min(Math.log1p(threshold) - log, log - Math.log1p(-threshold));
        return room >= 0
                && (standardError == 0 || new Difference(room, standardError, degreesOfFreedom).pValue() <= 0.05);
    }

    /** Moves the difference towards zero, but never past it. */
    public Difference shrunkBy(double amount) {
        return new Difference(Math.signum(log) * Math.max(0, Math.abs(log) - amount), standardError, degreesOfFreedom);
    }

    /** Adds an independent error of known size, which by Welch's formula raises the degrees of freedom. */
    public Difference withFurtherError(double error) {
        double total = Math.hypot(standardError, error);
        return error == 0
                ? this
                : new Difference(log, total, Math.min(CERTAIN, degreesOfFreedom * Math.pow(total / standardError, 4)));
    }

    /** Says how many samples a side would make it {@code settled}, if the difference and the noise stay as they are. */
    public OptionalInt samplesUntil(Observation baseline, Observation other, Predicate<Difference> settled) {
        double spread = Math.hypot(baseline.spread(), other.spread());
        return IntStream.iterate(
                        Math.max(2, Math.min(baseline.forks(), other.forks())) + 1,
                        samples -> samples <= MOST_SAMPLES,
                        samples -> samples + 1 + samples / 5)
                .filter(samples -> settled.test(new Difference(log, spread / Math.sqrt(samples), 2.0 * (samples - 1))))
                .findFirst();
    }
}
