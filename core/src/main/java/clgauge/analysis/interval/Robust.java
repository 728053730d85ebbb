package clgauge.analysis.interval;

import java.util.Arrays;
import java.util.stream.DoubleStream;

/** Computes statistics that a few wild values do not move. */
public final class Robust {
    /** Turns the median of a normal sample's absolute values into its standard deviation. */
    private static final double MEDIAN_TO_SIGMA = 1.4826;

    private Robust() {}

    public static double median(double[] values, int from, int to) {
        double[] sorted = Arrays.copyOfRange(values, from, to);
        Arrays.sort(sorted);
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }

    public static double median(double[] values) {
        return median(values, 0, values.length);
    }

    /** Estimates the standard deviation of values that are centred on zero. */
    public static double sigma(DoubleStream deviations) {
        return MEDIAN_TO_SIGMA * median(deviations.map(Math::abs).toArray());
    }
}
