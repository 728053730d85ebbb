package clgauge.analysis.interval;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import clgauge.common.Sizes;
import clgauge.model.Figure;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.ToDoubleFunction;

/**
 * Holds what a size sweep says of small transfers.
 *
 * @param fixedCost is the time of the smallest transfer, if that is too small for its bytes to matter
 * @param halfPeakSize is in bytes, and is known only if two measured sizes lie close on either side of it
 */
public record TransferCurve(Optional<Figure> fixedCost, Optional<Estimate> halfPeakSize) {
    /** Up to this size, moving the bytes takes little time beside the call itself. */
    private static final long NEGLIGIBLE_SIZE = 4 * Sizes.KIB;
    /** A sweep that ends below this has not reached its peak. */
    private static final long LEAST_PEAK_SIZE = 16 * Sizes.MIB;

    /** Between sizes that differ by a larger factor, interpolating would be a guess. */
    private static final long WIDEST_GAP = 256;

    /** Takes the mean times of one sweep, by size. */
    public static TransferCurve of(SortedMap<Long, Figure> times) {
        if (times.isEmpty()) {
            return new TransferCurve(Optional.empty(), Optional.empty());
        }
        Optional<Figure> fixedCost =
                Optional.ofNullable(times.firstKey() <= NEGLIGIBLE_SIZE ? times.get(times.firstKey()) : null);
        double middle = halfPeakSize(times, Figure::number);
        double low = halfPeakSize(times, time -> requireNonNullElse(time.low(), Double.NaN));
        double high = halfPeakSize(times, time -> requireNonNullElse(time.high(), Double.NaN));
        boolean bounded = low <= middle && middle <= high;
        return new TransferCurve(
                fixedCost,
                Double.isNaN(middle)
                        ? Optional.empty()
                        : Optional.of(new Estimate(middle, bounded ? low : null, bounded ? high : null)));
    }

    /** Between two sizes, time is taken to grow in a straight line. The peak is the rate at the largest size. */
    private static double halfPeakSize(SortedMap<Long, Figure> times, ToDoubleFunction<Figure> timeOf) {
        long largest = times.lastKey();
        double halfPeak = (double) largest / requireNonNull(times.get(largest)).number() / 2;
        double previousSize = 0;
        double previousShortfall = Double.NaN;
        for (Map.Entry<Long, Figure> point : times.entrySet()) {
            double size = (double) point.getKey();
            double shortfall = halfPeak * timeOf.applyAsDouble(point.getValue()) - size;
            if (shortfall <= 0) {
                return largest >= LEAST_PEAK_SIZE && size <= WIDEST_GAP * previousSize
                        ? previousSize + (size - previousSize) * previousShortfall / (previousShortfall - shortfall)
                        : Double.NaN;
            }
            previousSize = size;
            previousShortfall = shortfall;
        }
        return Double.NaN;
    }
}
