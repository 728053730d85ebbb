package clgauge.analysis;

import clgauge.results.Observation;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.TDistribution;

/** The logarithm of one observation's ratio to another, with Welch's error over their forks. */
record Difference(double log, double standardError, double degreesOfFreedom) {
    /** Stands in for the degrees of freedom of a figure that is proved, not sampled. */
    private static final int CERTAIN = 1000;

    private static final int MOST_FORKS = 1000;

    static Difference of(double ratio, Observation baseline, Observation other) {
        double first = Math.pow(baseline.standardError(), 2);
        double second = Math.pow(other.standardError(), 2);
        double welch =
                Math.pow(first + second, 2) / (first * first / freedom(baseline) + second * second / freedom(other));
        return new Difference(Math.log(ratio), Math.sqrt(first + second), Double.isNaN(welch) ? 1 : welch);
    }

    private static int freedom(Observation observation) {
        return observation.forks() == 0 ? CERTAIN : observation.forks() - 1;
    }

    boolean hasInterval() {
        return !Double.isNaN(standardError);
    }

    /** Half the width of the 95% interval. */
    double margin() {
        return Estimate.studentQuantile(degreesOfFreedom, 0.975) * standardError;
    }

    /** How often noise alone gives a difference this large, in either direction. */
    double chance() {
        if (log == 0 || standardError == 0) {
            return log == 0 ? 1 : 0;
        }
        return 2 * new TDistribution(null, degreesOfFreedom).cumulativeProbability(-Math.abs(log) / standardError);
    }

    boolean isBeyond(double threshold) {
        return Math.abs(Math.expm1(log)) > threshold;
    }

    boolean isSurelyWithin(double threshold) {
        // The same as asking whether the interval lies within it, without the cost of a quantile.
        double room = Math.min(Math.log1p(threshold) - log, log - Math.log1p(-threshold));
        return room >= 0
                && (standardError == 0 || new Difference(room, standardError, degreesOfFreedom).chance() <= 0.05);
    }

    /** How many forks a side would give a verdict, if the difference and the noise stay as they are. */
    OptionalInt forksToSettle(Observation baseline, Observation other, double threshold, double significance) {
        double spread = Math.hypot(baseline.spread(), other.spread());
        return IntStream.iterate(
                        Math.max(2, Math.min(baseline.forks(), other.forks())) + 1,
                        forks -> forks <= MOST_FORKS,
                        forks -> forks + 1 + forks / 5)
                .filter(forks -> {
                    Difference then = new Difference(log, spread / Math.sqrt(forks), 2.0 * (forks - 1));
                    return isBeyond(threshold) ? then.chance() < significance : then.isSurelyWithin(threshold);
                })
                .findFirst();
    }
}
