package clgauge.model;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Holds what a device's sensors showed at one moment. A sensor that it lacks has no value.
 *
 * @param seconds counts from the start of the run
 * @param during names what was running
 */
public record SensorReading(double seconds, String during, Map<Sensor, Double> values, Set<Throttle> throttles) {
    /** Each name, with its unit, is also a column of {@code sensors.csv}. The counts of ECC errors only ever grow. */
    public enum Sensor {
        TEMPERATURE_C,
        MEMORY_TEMPERATURE_C,
        POWER_W,
        CLOCK_MHZ,
        MEMORY_CLOCK_MHZ,
        ECC_CORRECTED,
        ECC_UNCORRECTED,
        LINK_GENERATION,
        LINK_WIDTH,
        BEST_LINK_GENERATION,
        BEST_LINK_WIDTH
    }

    /** Says why a card holds its clock down. */
    public enum Throttle {
        POWER_LIMIT,
        HEAT,
        POWER_SUPPLY,
        HARDWARE
    }

    /** Returns one sensor's values, in the order of the readings. */
    public static double[] series(List<SensorReading> readings, Sensor sensor) {
        return readings.stream()
                .flatMap(reading -> Stream.ofNullable(reading.values().get(sensor)))
                .mapToDouble(Double::doubleValue)
                .toArray();
    }
}
