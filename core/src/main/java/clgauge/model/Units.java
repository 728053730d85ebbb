package clgauge.model;

import java.util.Map;

/** Knows which units can be converted into which, and which way is better. */
public final class Units {
    private static final Map<String, Double> SECONDS =
            Map.of("ns", 1e-9, "us", 1e-6, "µs", 1e-6, "ms", 1e-3, "s", 1.0, "min", 60.0, "hr", 3600.0, "day", 86400.0);

    private Units() {}

    public static boolean lowerIsBetter(String unit) {
        return !Double.isNaN(time(unit));
    }

    /** Tells whether JMH writes it as the unit of a primary score. */
    public static boolean isJmhScore(String unit) {
        return (unit.endsWith("/op") && lowerIsBetter(unit)) || !Double.isNaN(rate(unit));
    }

    /**
     * Returns the factor that turns a value in {@code from} into {@code to}, or NaN if they measure different things.
     */
    public static double factor(String from, String to) {
        if (from.equals(to)) {
            return 1;
        }
        return lowerIsBetter(from) ? time(from) / time(to) : rate(from) / rate(to);
    }

    private static double time(String unit) {
        return SECONDS.getOrDefault(unit.endsWith("/op") ? unit.substring(0, unit.length() - 3) : unit, Double.NaN);
    }

    private static double rate(String unit) {
        return unit.startsWith("ops/") ? 1 / SECONDS.getOrDefault(unit.substring(4), Double.NaN) : Double.NaN;
    }
}
