package clgauge.analysis.history;

import clgauge.analysis.interval.Robust;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;

/** Finds the two levels of a series that flips between them at random, so that a step in either can be seen. */
final class TwoLevels {
    /** Fewer nights cannot tell flipping from a few spikes or one step. */
    private static final int LEAST_NIGHTS = 16;

    /** The levels are learnt from only this many of the first nights, so that a later step does not move them. */
    private static final int LEARNING_NIGHTS = 40;

    /** A step or an episode crosses the middle only once or twice, whereas flipping does so often. */
    private static final double LEAST_SHARE_OF_FLIPS = 0.2;

    /** The levels must lie this many standard deviations apart for each night to belong clearly to one. */
    private static final double LEAST_SEPARATION = 10;

    private TwoLevels() {}

    /**
     * Maps a night's value to how far its level lies above the lower one. Returns nothing if the series does not flip.
     */
    static Optional<DoubleUnaryOperator> offsets(double[] values, int from, double leastNoise) {
        double[] first = Arrays.copyOfRange(
                values, from, Math.max(from, Math.min(values.length - Levels.SHORTEST, from + LEARNING_NIGHTS)));
        if (first.length < LEAST_NIGHTS) {
            return Optional.empty();
        }
        double middle = (StatUtils.percentile(first, 10) + StatUtils.percentile(first, 90)) / 2;
        long flips = IntStream.range(1, first.length)
                .filter(night -> (first[night] > middle) != (first[night - 1] > middle))
                .count();
        if (flips < LEAST_SHARE_OF_FLIPS * first.length) {
            return Optional.empty();
        }
        double low = Robust.median(
                DoubleStream.of(first).filter(value -> value <= middle).toArray());
        double high = Robust.median(
                DoubleStream.of(first).filter(value -> value > middle).toArray());
        double noise = Math.max(
                leastNoise, Robust.sigma(DoubleStream.of(first).map(value -> value - (value > middle ? high : low))));
        return high - low > LEAST_SEPARATION * noise
                ? Optional.of(value -> value > middle ? high - low : 0)
                : Optional.empty();
    }
}
