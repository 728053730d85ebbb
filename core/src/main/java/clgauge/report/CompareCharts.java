package clgauge.report;

import clgauge.analysis.Comparison;
import clgauge.analysis.Estimate;
import clgauge.common.Sizes;
import clgauge.results.Observation;
import clgauge.results.RunData;
import clgauge.results.Series;
import clgauge.results.Units;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The charts of a comparison. */
final class CompareCharts {
    private static final int MOST_CHART_ROWS = 40;
    private static final int MOST_CURVE_CHARTS = 8;

    private CompareCharts() {}

    /** The verdicts first, then the largest of the other changes. */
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

    /** One chart for each size sweep, with a curve for each run. */
    static List<Chart> curves(List<RunData> runs) {
        Map<Series, Map<String, List<Chart.Point>>> sweeps = new LinkedHashMap<>();
        for (RunData run : runs) {
            run.observations().forEach((series, observation) -> {
                if (run.info() != null
                        && observation.isOk()
                        && !series.param("size").isEmpty()) {
                    sweeps.computeIfAbsent(series.without("size"), unseen -> new LinkedHashMap<>())
                            .computeIfAbsent(run.name(), unseen -> new ArrayList<>())
                            .add(throughput(series, observation));
                }
            });
        }
        return sweeps.entrySet().stream()
                .filter(sweep -> sweep.getValue().values().stream().anyMatch(curve -> curve.size() > 2))
                .limit(MOST_CURVE_CHARTS)
                .<Chart>map(sweep ->
                        new SizeChart(sweep.getKey().label(), sweep.getKey().label(), sweep.getValue()))
                .toList();
    }

    private static Chart.Point throughput(Series series, Observation observation) {
        double bytes = (double) Sizes.parse(series.param("size"));
        double rate = Units.lowerIsBetter(observation.unit())
                ? series.threads() * bytes / observation.value() / 1e3
                : observation.value();
        double reach = Math.exp(Estimate.margin(observation));
        return new Chart.Point(bytes, rate, rate / reach, rate * reach);
    }
}
