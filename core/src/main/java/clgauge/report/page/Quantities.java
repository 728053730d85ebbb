package clgauge.report.page;

import clgauge.analysis.interval.Estimate;
import clgauge.common.Sizes;
import clgauge.common.Text;
import clgauge.model.Figure;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Values with their units and intervals, for people. */
public final class Quantities {
    private static final Map<TimeUnit, String> TIME_UNITS = Map.of(
            TimeUnit.NANOSECONDS,
            "ns",
            TimeUnit.MICROSECONDS,
            "us",
            TimeUnit.MILLISECONDS,
            "ms",
            TimeUnit.SECONDS,
            "s",
            TimeUnit.MINUTES,
            "min",
            TimeUnit.HOURS,
            "hr",
            TimeUnit.DAYS,
            "day");

    /** An interval that reaches further, as two samples can give, says nothing of the figure. */
    private static final double WIDEST_FACTOR = 10;

    private Quantities() {}

    /** Times and sizes come in the unit that suits them. */
    public static String of(double value, String unit) {
        if (Double.isNaN(value)) {
            return "";
        }
        return switch (unit) {
            case "us" ->
                time(
                        value,
                        value >= 1e6
                                ? TimeUnit.SECONDS
                                : value >= 1e3
                                        ? TimeUnit.MILLISECONDS
                                        : value >= 0.1 ? TimeUnit.MICROSECONDS : TimeUnit.NANOSECONDS);
            case "GB/s" -> value < 0.01 ? Text.figure(value * 1e3) + " MB/s" : Text.figure(value) + " GB/s";
            case "B" -> Sizes.rounded(Math.round(value));
            default ->
                (value != 0 && Math.abs(value) < 1e-6 ? Text.significant(value, 3) : Text.figure(value)) + " " + unit;
        };
    }

    public static String of(@Nullable Figure result) {
        return result == null || result.value() == null ? "" : of(result.value(), result.unit());
    }

    public static String time(double microseconds, TimeUnit unit) {
        return Text.figure(microseconds * 1e3 / (double) unit.toNanos(1)) + " " + TIME_UNITS.get(unit);
    }

    /** The interval, relative to the value: {@code -3.1% +3.2%}. */
    public static String interval(@Nullable Figure result) {
        return result == null || result.value() == null
                ? ""
                : interval(new Estimate(result.value(), result.low(), result.high()));
    }

    public static String interval(Estimate estimate) {
        if (estimate.low() == null || estimate.high() == null || estimate.value() == 0) {
            return "";
        }
        return estimate.high() / estimate.value() > WIDEST_FACTOR
                ? "too wide to say"
                : percent(estimate.low() / estimate.value() - 1) + " "
                        + percent(estimate.high() / estimate.value() - 1);
    }

    public static String percent(double fraction) {
        return String.format(Locale.ROOT, Math.abs(fraction) < 0.0995 ? "%+.1f%%" : "%+.0f%%", 100 * fraction);
    }
}
