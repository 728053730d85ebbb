package clgauge.results;

import java.nio.file.Path;
import java.util.List;

/** A row of {@code attempts.csv}: one size that an allocation test tried. */
public record Attempt(
        String test, String mode, int repetition, long bytes, Outcome outcome, String detail, double seconds) {
    private static final String FILE = "attempts.csv";

    public enum Outcome {
        OK,
        REFUSED,
        CRASHED,
        TIMEOUT,
        CORRUPT;

        public boolean isFinding() {
            return this != OK && this != REFUSED;
        }
    }

    public static void write(Path folder, List<Attempt> rows) {
        Csv.write(
                folder.resolve(FILE),
                List.of("test", "mode", "repetition", "bytes", "outcome", "detail", "seconds"),
                rows.stream()
                        .map(row -> Csv.row(
                                row.test, row.mode, row.repetition, row.bytes, row.outcome, row.detail, row.seconds)));
    }

    public static List<Attempt> read(Path folder) {
        return Csv.read(folder.resolve(FILE), "test").stream()
                .map(row -> new Attempt(
                        row.text("test"),
                        row.text("mode"),
                        (int) row.whole("repetition"),
                        row.whole("bytes"),
                        row.constant("outcome", Outcome.class),
                        row.message("detail"),
                        row.number("seconds")))
                .toList();
    }

    public boolean belongsTo(StressResult result) {
        return test.equals(result.test()) && repetition == result.repetition();
    }
}
