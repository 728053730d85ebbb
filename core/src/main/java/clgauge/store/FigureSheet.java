package clgauge.store;

import clgauge.model.Bound;
import clgauge.model.Figure;
import clgauge.model.Quality;
import clgauge.model.Series;
import clgauge.store.format.Csv;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;

/** Reads and writes the two files whose rows are figures. */
public enum FigureSheet {
    RESULTS("results.csv", "forks"),
    SAMPLES("samples.csv", "fork");

    private final String file;
    private final String forkColumn;

    FigureSheet(String file, String forkColumn) {
        this.file = file;
        this.forkColumn = forkColumn;
    }

    public Path in(Path folder) {
        return folder.resolve(file);
    }

    public void write(Path folder, List<Figure> rows) {
        Csv.write(
                in(folder),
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
                        "fell_short",
                        "workload"),
                rows.stream()
                        .map(row -> Csv.row(
                                row.series().benchmark(),
                                row.series().paramsText(),
                                row.series().mode(),
                                row.series().threads(),
                                row.status(),
                                row.metric(),
                                row.value(),
                                row.unit(),
                                row.low(),
                                row.high(),
                                row.detail(),
                                row.forks(),
                                row.repeat(),
                                row.quality().bound(),
                                row.quality().retaken(),
                                row.quality().disturbed(),
                                row.quality().fellShort(),
                                row.workload())));
    }

    public List<Figure> read(Path folder) {
        return read(folder, _ -> true);
    }

    List<Figure> read(Path folder, Predicate<String> metrics) {
        // A case has many rows, and one series serves them all.
        Map<List<String>, Series> known = new HashMap<>();
        return Csv.read(in(folder), "benchmark", FormatOne.FIGURE_COLUMNS).stream()
                .filter(row -> metrics.test(row.text("metric")))
                .map(row -> parse(
                        row,
                        known.computeIfAbsent(
                                List.of(
                                        row.text("benchmark"),
                                        row.text("params"),
                                        row.text("mode"),
                                        row.text("threads")),
                                _ -> series(row))))
                .toList();
    }

    private static Series series(Csv.Row row) {
        return new Series(
                row.text("benchmark"),
                Series.parseParams(row.text("params")),
                row.text("mode").toLowerCase(Locale.ROOT),
                (int) row.whole("threads"));
    }

    private Figure parse(Csv.Row row, Series series) {
        Figure.Status status = row.constant("status", Figure.Status.class);
        return new Figure(
                series,
                status,
                row.text("metric").toLowerCase(Locale.ROOT),
                status == Figure.Status.OK ? Double.valueOf(row.number("value")) : null,
                row.text("unit"),
                row.optionalNumber("ci_low"),
                row.optionalNumber("ci_high"),
                row.message("detail"),
                row.text("workload"),
                (int) row.whole(forkColumn),
                row.message("repeat"),
                new Quality(
                        row.text("bound").isEmpty() ? null : row.constant("bound", Bound.class),
                        (int) row.whole("retaken"),
                        row.flag("disturbed"),
                        row.flag("fell_short")));
    }
}
