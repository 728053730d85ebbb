package clgauge.analysis.interval;

import clgauge.model.Observation;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.StatUtils;
import org.jspecify.annotations.Nullable;

/** Holds a mean over processes with its 95% interval. One process gives no interval. */
public record Estimate(
        double value, @Nullable Double low, @Nullable Double high) {
    /** Sampling asks for the same few quantiles many times over, and each takes a search. */
    private static final Map<Integer, Double> QUANTILES = new ConcurrentHashMap<>();

    /**
     * Gives Student's interval. For positive figures it is laid on the log scale, so that it never reaches below zero
     * and a rate's interval is exactly the inverse of its time's.
     */
    public static Estimate of(double[] samples) {
        double mean = StatUtils.mean(samples);
        if (samples.length < 2 || StatUtils.min(samples) > 0) {
            return around(mean, halfWidth(samples, 0));
        }
        double margin = halfWidth(Math.sqrt(StatUtils.variance(samples)), samples.length);
        return new Estimate(mean, mean - margin, mean + margin);
    }

    /** {@code halfWidth} is on the log scale; an infinite one gives no interval. */
    public static Estimate around(double mean, double halfWidth) {
        return Double.isInfinite(halfWidth)
                ? new Estimate(mean, null, null)
                : new Estimate(mean, mean * Math.exp(-halfWidth), mean * Math.exp(halfWidth));
    }

    /**
     * Returns half the width of the interval of positive samples on the log scale, or infinity for fewer than two.
     *
     * @param drift is the standard deviation of the host's own speed over the run. More samples do not average it away,
     *     so twice that is added. A case that varied less than the host did cannot have drifted as far.
     */
    public static double halfWidth(double[] samples, double drift) {
        if (samples.length < 2) {
            return Double.POSITIVE_INFINITY;
        }
        double spread = relativeSpread(samples);
        return Math.hypot(halfWidth(spread, samples.length), 2 * Math.min(drift, spread));
    }

    static double halfWidth(double spread, int count) {
        return QUANTILES.computeIfAbsent(count, _ -> studentQuantile(count - 1, 0.975)) * spread / Math.sqrt(count);
    }

    /** Returns the standard deviation divided by the mean. */
    public static double relativeSpread(double[] samples) {
        return Math.sqrt(StatUtils.variance(samples)) / StatUtils.mean(samples);
    }

    /**
     * Says how many samples of this relative spread give an interval no wider than {@code precision}, up to
     * {@code most}.
     */
    public static int samplesFor(double spread, double precision, int most) {
        return IntStream.range(2, most)
                .filter(count -> halfWidth(spread, count) <= precision)
                .findFirst()
                .orElse(most);
    }

    /** Returns half the width of an observation's interval on the log scale, or 0 if it has none. */
    public static double margin(Observation observation) {
        return observation.forks() < 2 ? 0 : halfWidth(observation.spread(), observation.forks());
    }

    static double studentQuantile(double degreesOfFreedom, double probability) {
        return new TDistribution(null, degreesOfFreedom).inverseCumulativeProbability(probability);
    }

    /** Returns {@code amount} divided by this estimate. */
    public Estimate dividing(double amount) {
        return new Estimate(amount / value, high == null ? null : amount / high, low == null ? null : amount / low);
    }
}
