package clgauge.results;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A row of {@code stress.csv}: one repetition of one allocation test.
 *
 * @param reportedBytes the device's own figure: its largest allocation or its global memory
 * @param achievedBytes null if the test was skipped or found wrong data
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
        String repeat) {

    private static final String FILE = "stress.csv";

    public enum Status {
        PASS,
        REDUCED,
        FAIL,
        SKIPPED
    }

    public static void write(Path folder, List<StressResult> rows) {
        Csv.write(
                folder.resolve(FILE),
                List.of(
                        "test",
                        "mode",
                        "repetition",
                        "status",
                        "target_bytes",
                        "achieved_bytes",
                        "objects",
                        "verified",
                        "seconds",
                        "reported_bytes",
                        "detail",
                        "repeat"),
                rows.stream()
                        .map(row -> Csv.row(
                                row.test,
                                row.mode,
                                row.repetition,
                                row.status,
                                row.targetBytes,
                                row.achievedBytes,
                                row.objects,
                                row.verified,
                                row.seconds,
                                row.reportedBytes,
                                row.detail,
                                row.repeat)));
    }

    public static List<StressResult> read(Path folder) {
        return Csv.read(folder.resolve(FILE), "test").stream()
                .map(row -> new StressResult(
                        row.text("test"),
                        row.text("mode"),
                        (int) row.whole("repetition"),
                        row.constant("status", Status.class),
                        row.whole("target_bytes"),
                        row.text("achieved_bytes").isEmpty() ? null : row.whole("achieved_bytes"),
                        (int) row.whole("objects"),
                        Boolean.parseBoolean(row.text("verified")),
                        row.number("seconds"),
                        row.whole("reported_bytes"),
                        row.message("detail"),
                        row.message("repeat")))
                .toList();
    }

    /** The name that a test's capacity has in comparisons and histories. */
    public static Series series(String test, String mode, String targetPercent) {
        return new Series(
                "stress." + test, targetPercent.equals("100%") ? Map.of() : Map.of("target", targetPercent), mode, 1);
    }

    /** Whether it failed, or met a crash or a hang on the way: only such a row has a command that repeats it. */
    public boolean isFinding() {
        return status == Status.FAIL || !repeat.isEmpty();
    }
}
