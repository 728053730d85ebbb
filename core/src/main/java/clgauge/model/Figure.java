package clgauge.model;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * Holds one metric of one case: a row of {@code results.csv}, or of {@code samples.csv} for a single fork.
 *
 * @param workload says what the benchmark chose to measure with, such as a vector width; figures compare only where it
 *     is equal
 * @param forks says how many forks it rests on, or in a sample which fork it is
 * @param repeat is the command that repeats a failure alone
 */
public record Figure(
        Series series,
        Status status,
        String metric,
        @Nullable Double value,
        String unit,
        @Nullable Double low,
        @Nullable Double high,
        String detail,
        String workload,
        int forks,
        String repeat,
        Quality quality) {

    public static final String TIME = "time";
    public static final String THROUGHPUT = "throughput";
    public static final String LATENCY = "latency";
    public static final String LINK_LIMIT = "link_limit";
    public static final String DEVICE_TIME = "device_time";
    public static final String FIRST_IN_PROCESS = "first_in_process";
    public static final String BINARY_SIZE = "binary_size";

    public enum Status {
        OK,
        SKIPPED,
        FAILED,
        CRASHED,
        TIMEOUT;

        public boolean isFinding() {
            return this != OK && this != SKIPPED;
        }
    }

    /** Returns the value, which only a row that is {@code ok} has. */
    public double number() {
        return requireNonNull(value);
    }
}
