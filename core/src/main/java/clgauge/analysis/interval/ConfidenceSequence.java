package clgauge.analysis.interval;

import org.apache.commons.math3.stat.StatUtils;

/**
 * Holds an interval for a mean that stays valid however often it is looked at, so sampling may stop whenever it suffices.
 * It is the sequential form of Student's test: a normal mixture over the effect's size, bounded by Ville's inequality.
 *
 * @param radius is infinite while the samples are too few
 */
public record ConfidenceSequence(double mean, double radius) {
    /** This makes the interval tightest at around ten samples, which is what a minute gives. */
    private static final double MIXTURE_PRECISION = 0.5;

    /** The probability that any of the intervals, for any number of samples, misses the true mean is at most {@code error}. */
    public static ConfidenceSequence of(double[] samples, double error) {
        int count = samples.length;
        double weight = count + MIXTURE_PRECISION;
        double bound = Math.pow(error * error * MIXTURE_PRECISION / weight, 1.0 / count);
        double room = bound * weight - MIXTURE_PRECISION;
        return new ConfidenceSequence(
                StatUtils.mean(samples),
                count < 2 || room <= 0
                        ? Double.POSITIVE_INFINITY
                        : Math.sqrt(StatUtils.populationVariance(samples) * weight * (1 - bound) / room));
    }

    public double low() {
        return mean - radius;
    }

    public double high() {
        return mean + radius;
    }
}
