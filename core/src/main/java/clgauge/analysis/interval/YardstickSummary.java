package clgauge.analysis.interval;

import clgauge.model.Conditions;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;

/** Sums up one yardstick's readings over a run. */
public final class YardstickSummary {
    /** A few long parts average out the noise of single readings, and still show drift within the run. */
    private static final int PARTS = 4;

    /** With fewer readings in a part, their own noise cannot be told from drift. */
    private static final int LEAST_IN_PART = 4;

    private YardstickSummary() {}

    public static Conditions.Reading of(double[] microsecondsInOrder) {
        // A reading is so short that one interruption multiplies it, while a slow spell of the host must count.
        double low = StatUtils.percentile(microsecondsInOrder, 10);
        double high = StatUtils.percentile(microsecondsInOrder, 90);
        double[] clipped = DoubleStream.of(microsecondsInOrder)
                .map(time -> Math.clamp(time, low, high))
                .toArray();
        double mean = StatUtils.mean(clipped);
        return new Conditions.Reading(mean, drift(clipped) / mean, clipped.length);
    }

    /** Returns the spread of the parts' means, less what the noise of single readings explains. */
    private static double drift(double[] readings) {
        int length = readings.length / PARTS;
        if (length < LEAST_IN_PART) {
            return 0;
        }
        double between = StatUtils.variance(IntStream.range(0, PARTS)
                .mapToDouble(part -> StatUtils.mean(readings, part * length, length))
                .toArray());
        double within = IntStream.range(0, PARTS)
                        .mapToDouble(part -> StatUtils.variance(readings, part * length, length))
                        .sum()
                / PARTS;
        return Math.sqrt(Math.max(0, between - within / length));
    }
}
