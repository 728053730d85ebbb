package clgauge.results;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;

/**
 * A row of {@code checks.csv}.
 *
 * @param test empty in the row for the whole file
 */
public record Check(
        String file, String test, Status status, String detail, double seconds, String buildOptions, String repeat)
        implements Serializable {
    private static final String FILE = "checks.csv";

    /** A file has the last of these that any of its tests has. */
    public enum Status {
        SKIP,
        PASS,
        FAIL,
        TIMEOUT,
        CRASH;

        public boolean isFinding() {
            return compareTo(PASS) > 0;
        }
    }

    public static void write(Path folder, List<Check> rows) {
        Csv.write(
                folder.resolve(FILE),
                List.of("file", "test", "status", "detail", "seconds", "build_options", "repeat"),
                rows.stream()
                        .map(row -> Csv.row(
                                row.file,
                                row.test,
                                row.status,
                                row.detail,
                                row.seconds,
                                row.buildOptions,
                                row.repeat)));
    }

    public static List<Check> read(Path folder) {
        return Csv.read(folder.resolve(FILE), "file").stream()
                .map(row -> new Check(
                        row.text("file"),
                        row.text("test"),
                        row.constant("status", Status.class),
                        row.message("detail"),
                        row.number("seconds"),
                        row.text("build_options"),
                        row.message("repeat")))
                .toList();
    }

    public boolean isFile() {
        return test.isEmpty();
    }
}
