package clgauge.report.compare;

import static java.util.Objects.requireNonNull;

import clgauge.analysis.compare.Comparison;
import clgauge.analysis.interval.Estimate;
import clgauge.model.MainMetric;
import clgauge.model.Observation;
import clgauge.model.Role;
import clgauge.model.RunSummary;
import clgauge.model.Series;
import clgauge.model.Units;
import clgauge.report.chart.Chart;
import clgauge.report.chart.RowChart;
import clgauge.report.chart.SizeChart;
import clgauge.store.Declarations;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Draws the charts of a comparison. */
final class CompareCharts {
    /** A chart grows with each row, and the table has every case anyway. */
    private static final int MOST_CHART_ROWS = 40;

    /** The page holds a copy of each chart, so many sweeps would make it large and slow to write. */
    private static final int MOST_CURVE_CHARTS = 8;

    private CompareCharts() {}

    /** Charts the cases that are better or worse first, then the largest of the other changes. */
    static List<Chart> ratios(Comparison comparison, int number) {
        RowChart chart = new RowChart(
                "ratios " + number,
                "Speed against the baseline, with 95% intervals",
                "speed (logarithmic; right of 1 is better)");
        chart.drawLineAt(1);
        comparison.rows().stream()
                .filter(row -> row.verdict() != Comparison.Verdict.MISSING)
                .sorted(Comparator.comparing(
                                (Comparison.Row row) -> row.verdict().compareTo(Comparison.Verdict.UNCLEAR) >= 0)
                        .thenComparingDouble(row -> -Math.abs(Math.log(row.ratio()))))
                .limit(MOST_CHART_ROWS)
                .sorted(Comparator.comparingDouble(row -> row.asSpeed(row.ratio())))
                .forEach(row -> {
                    double speed = row.asSpeed(row.ratio());
                    double reach = Double.isNaN(row.high()) ? 1 : Math.min(1e6, row.high() / row.ratio());
                    chart.add(row.series().label(), "speed", new Chart.Point(0, speed, speed / reach, speed * reach));
                });
        return chart.ifAny();
    }

    /** Draws one chart for each size sweep, with a curve for each run. */
    static List<Chart> curves(List<RunSummary> runs) {
        Map<Series, Map<String, List<Chart.Point>>> sweeps = new LinkedHashMap<>();
        Map<String, SizeChart.Axes> axes = new HashMap<>();
        for (RunSummary run : runs) {
            Declarations declared =
                    new Declarations(run.info() == null ? List.of() : run.info().benchmarks());
            run.observations().forEach((series, observation) -> {
                if (observation.isOk()
                        && declared.size(series) > 0
                        && declared.of(series).metric() != MainMetric.TIME) {
                    axes.put(series.benchmark(), SizeChart.Axes.of(declared.of(series)));
                    sweeps.computeIfAbsent(
                                    series.without(declared.of(series).parameter(Role.SIZE)),
                                    _ -> new LinkedHashMap<>())
                            .computeIfAbsent(run.name(), _ -> new ArrayList<>())
                            .add(point(series, declared, observation));
                }
            });
        }
        return sweeps.entrySet().stream()
                .filter(sweep -> sweep.getValue().values().stream().anyMatch(curve -> curve.size() > 2))
                .limit(MOST_CURVE_CHARTS)
                .<Chart>map(sweep -> new SizeChart(
                        sweep.getKey().label(),
                        sweep.getKey().label(),
                        requireNonNull(axes.get(sweep.getKey().benchmark())),
                        sweep.getValue()))
                .toList();
    }

    private static Chart.Point point(Series series, Declarations declared, Observation observation) {
        double bytes = (double) declared.size(series);
        // A latency is judged by its inverse, in millions a second.
        double value = declared.of(series).metric() == MainMetric.LATENCY
                ? series.threads() * 1e3 / observation.value()
                : Units.lowerIsBetter(observation.unit())
                        ? series.threads() * bytes / observation.value() / 1e3
                        : observation.value();
        double reach = Math.exp(Estimate.margin(observation));
        return new Chart.Point(bytes, value, value / reach, value * reach);
    }
}
