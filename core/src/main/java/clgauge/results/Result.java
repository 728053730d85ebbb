package clgauge.results;

import static java.util.Objects.requireNonNull;

import clgauge.model.Bound;
import clgauge.model.Quality;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One metric of one case: a row of {@code results.csv}, or of {@code samples.csv} for a single fork.
 *
 * @param forks how many forks it rests on; in a sample, which fork it is
 * @param repeat the command that repeats a failure alone
 */
public record Result(
        Series series,
        Status status,
        String metric,
        @Nullable Double value,
        String unit,
        @Nullable Double low,
        @Nullable Double high,
        String detail,
        int forks,
        String repeat,
        Quality quality) {

    public static final String TIME = "time";
    public static final String THROUGHPUT = "throughput";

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

    /** The two files that hold such rows. */
    public enum Sheet {
        RESULTS("results.csv", "forks"),
        SAMPLES("samples.csv", "fork");

        private final String file;
        private final String forkColumn;

        Sheet(String file, String forkColumn) {
            this.file = file;
            this.forkColumn = forkColumn;
        }

        public void write(Path folder, List<Result> rows) {
            Csv.write(
                    folder.resolve(file),
                    List.of(
                            "benchmark",
                            "params",
                            "mode",
                            "threads",
                            "status",
                            "metric",
                            "value",
                            "unit",
                            "ci_low",
                            "ci_high",
                            "detail",
                            forkColumn,
                            "repeat",
                            "bound",
                            "retaken",
                            "disturbed",
                            "fell_short"),
                    rows.stream()
                            .map(row -> Csv.row(
                                    row.series.benchmark(),
                                    row.series.paramsText(),
                                    row.series.mode(),
                                    row.series.threads(),
                                    row.status,
                                    row.metric,
                                    row.value,
                                    row.unit,
                                    row.low,
                                    row.high,
                                    row.detail,
                                    row.forks,
                                    row.repeat,
                                    row.quality.bound(),
                                    row.quality.retaken(),
                                    row.quality.disturbed(),
                                    row.quality.fellShort())));
        }

        public List<Result> read(Path folder) {
            return read(folder, metric -> true);
        }

        List<Result> read(Path folder, Predicate<String> metrics) {
            return Csv.read(folder.resolve(file), "benchmark").stream()
                    .filter(row -> metrics.test(row.text("metric")))
                    .map(this::parse)
                    .toList();
        }

        private Result parse(Csv.Row row) {
            Status status = row.constant("status", Status.class);
            return new Result(
                    new Series(
                            row.text("benchmark"),
                            Series.parseParams(row.text("params")),
                            row.text("mode").toLowerCase(Locale.ROOT),
                            (int) row.whole("threads")),
                    status,
                    row.text("metric").toLowerCase(Locale.ROOT),
                    status == Status.OK ? Double.valueOf(row.number("value")) : null,
                    row.text("unit"),
                    row.optionalNumber("ci_low"),
                    row.optionalNumber("ci_high"),
                    row.message("detail"),
                    (int) row.whole(forkColumn),
                    row.message("repeat"),
                    row.columns().containsKey("bound") ? quality(row) : Quality.UNRECORDED);
        }

        private static Quality quality(Csv.Row row) {
            return new Quality(
                    row.text("bound").isEmpty() ? null : row.constant("bound", Bound.class),
                    (int) row.whole("retaken"),
                    row.flag("disturbed"),
                    row.flag("fell_short"));
        }
    }

    /** The value of a row that is {@code ok}. */
    public double figure() {
        return requireNonNull(value);
    }
}
