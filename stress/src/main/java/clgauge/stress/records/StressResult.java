package clgauge.stress.records;

import clgauge.model.Series;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A row of {@code stress.csv}: one repetition of one allocation test.
 *
 * @param reportedBytes the device's own figure: its largest allocation or its global memory
 * @param achievedBytes null if the test was skipped or found wrong data
 * @param finding says that it failed, or met a crash or a hang on the way
 * @param cause is the one line of {@code detail} that says what limited or ended it
 */
public record StressResult(
        String test,
        String mode,
        int repetition,
        Status status,
        long targetBytes,
        @Nullable Long achievedBytes,
        int objects,
        boolean verified,
        double seconds,
        long reportedBytes,
        String detail,
        String repeat,
        boolean finding,
        String cause) {

    public enum Status {
        PASS,
        REDUCED,
        FAIL,
        SKIPPED
    }

    /** The name that a test's capacity has in comparisons and histories. */
    public static Series series(String test, String mode, String targetPercent) {
        return new Series(
                "stress." + test, targetPercent.equals("100%") ? Map.of() : Map.of("target", targetPercent), mode, 1);
    }
}
