package clgauge.report.export;

import clgauge.common.Text;
import clgauge.model.Figure;
import clgauge.model.Run;
import clgauge.model.Series;
import clgauge.store.Declarations;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Holds what a dashboard gets of a run.
 *
 * @param figures holds one figure for each series that has one
 * @param failures counts the cases, tests or files with a finding
 * @param gauges holds what only Prometheus gets
 */
public record Readings(Run run, List<Reading> figures, long failures, List<Gauge> gauges) {
    /** Holds a series' main figure. Its bounds are those of its 95% interval, where it has one. */
    public record Reading(
            Series series,
            double value,
            @Nullable Double low,
            @Nullable Double high,
            String unit) {}

    /** {@code name} lacks the prefix that all of clgauge's metrics have. */
    public record Gauge(String name, String help, Map<String, String> labels, double value) {}

    /** Takes each case's figure from the rows of {@code results.csv}, as {@code compare} would choose it. */
    public static Readings ofFigures(Run run, List<Figure> results) {
        Declarations declared = new Declarations(run.benchmarks());
        return new Readings(
                run,
                results.stream()
                        .filter(row -> row.status() == Figure.Status.OK
                                && row.metric().equals(declared.headline(row.series())))
                        .map(row -> new Reading(row.series(), row.number(), row.low(), row.high(), row.unit()))
                        .toList(),
                results.stream().filter(row -> row.status().isFinding()).count(),
                List.of(new Gauge(
                        "run_disturbed_cases", "Cases that other work or throttling slowed.", Map.of(), (double)
                                results.stream()
                                        .filter(row -> row.metric().equals(Figure.TIME)
                                                && row.quality().disturbed())
                                        .count())));
    }

    /** A case that fails has no figure, and a dashboard would not miss it. So this count stands beside them, and a run that was cut short adds one. */
    long troubles() {
        return failures + (run.finished() == null ? 1 : 0);
    }

    String kind() {
        return Text.word(run.kind());
    }

    String failuresName() {
        return kind() + " failures";
    }
}
