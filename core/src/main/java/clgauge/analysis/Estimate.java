package clgauge.analysis;

import clgauge.results.Observation;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.StatUtils;
import org.jspecify.annotations.Nullable;

/** A mean over forks with its 95% interval. One fork gives no interval. */
public record Estimate(
        double value, @Nullable Double low, @Nullable Double high) {
    /**
     * Student's interval. For positive figures it is laid on the log scale, so that it never reaches below zero and a
     * rate's interval is exactly the inverse of its time's.
     */
    public static Estimate of(double[] forks) {
        double mean = StatUtils.mean(forks);
        if (forks.length < 2) {
            return new Estimate(mean, null, null);
        }
        double margin = studentQuantile(forks.length - 1, 0.975) * Math.sqrt(StatUtils.variance(forks) / forks.length);
        return StatUtils.min(forks) > 0
                ? new Estimate(mean, mean * Math.exp(-margin / mean), mean * Math.exp(margin / mean))
                : new Estimate(mean, mean - margin, mean + margin);
    }

    /** Half the width of an observation's interval, on the log scale; 0 where there is none. */
    public static double margin(Observation observation) {
        return observation.forks() < 2
                ? 0
                : studentQuantile(observation.forks() - 1, 0.975) * observation.standardError();
    }

    static double studentQuantile(double degreesOfFreedom, double probability) {
        return new TDistribution(null, degreesOfFreedom).inverseCumulativeProbability(probability);
    }

    /** {@code amount} divided by this. */
    public Estimate dividing(double amount) {
        return new Estimate(amount / value, high == null ? null : amount / high, low == null ? null : amount / low);
    }
}
