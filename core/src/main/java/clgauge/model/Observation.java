package clgauge.model;

import java.util.Locale;
import java.util.stream.DoubleStream;
import org.apache.commons.math3.stat.StatUtils;

/**
 * Holds what one run says of one series, whatever kind of file it came from.
 *
 * @param spread is the standard deviation of the forks' logarithms, or NaN if there is one fork
 * @param forks is 0 for a capacity, which is proved rather than sampled, and whose {@code spread} is its resolution
 * @param fingerprint identifies the code that was measured, where that can change under the same name
 */
public record Observation(
        Figure.Status status,
        double value,
        String unit,
        double spread,
        int forks,
        String fingerprint,
        String detail,
        Quality quality) {
    public static Observation ofForks(double value, String unit, double[] forks, String fingerprint, Quality quality) {
        if (!(value > 0) || DoubleStream.of(forks).anyMatch(fork -> !(fork > 0 && Double.isFinite(fork)))) {
            return without(Figure.Status.FAILED, "its score is not a positive number");
        }
        double[] logs = DoubleStream.of(forks).map(Math::log).toArray();
        double spread = forks.length < 2 ? Double.NaN : Math.sqrt(StatUtils.variance(logs));
        return new Observation(Figure.Status.OK, value, unit.intern(), spread, forks.length, fingerprint, "", quality);
    }

    public static Observation ofForks(double value, String unit, double[] forks) {
        return ofForks(value, unit, forks, "", Quality.UNRECORDED);
    }

    /** Sets the error of a figure for which it is known in some other way than from the forks. */
    public Observation withError(double otherSpread, int otherForks) {
        return isOk()
                ? new Observation(status, value, unit, otherSpread, otherForks, fingerprint, detail, quality)
                : this;
    }

    public static Observation without(Figure.Status status, String why) {
        return new Observation(
                status,
                Double.NaN,
                "",
                Double.NaN,
                0,
                "",
                why.strip().lines().findFirst().orElse(""),
                Quality.UNRECORDED);
    }

    public boolean isOk() {
        return status == Figure.Status.OK;
    }

    /** Sees an edit only if both know what they measured, which a JMH file does not. */
    public boolean wasEditedSince(Observation earlier) {
        return !fingerprint.isEmpty() && !earlier.fingerprint.isEmpty() && !fingerprint.equals(earlier.fingerprint);
    }

    /** Returns the standard error of the value's logarithm, or NaN if it is not known. */
    public double standardError() {
        return spread / Math.sqrt(Math.max(1, forks));
    }

    /** Says why there is no value. */
    public String problem() {
        return status.name().toLowerCase(Locale.ROOT) + (detail.isEmpty() ? "" : " (" + detail + ")");
    }

    /** Averages rates in the way that agrees with the mean of their times. */
    public static double rateAtMeanTime(double[] rates) {
        return rates.length / DoubleStream.of(rates).map(rate -> 1 / rate).sum();
    }
}
