package clgauge.report.history;

import clgauge.analysis.history.SeriesVerdict;
import clgauge.common.Sizes;
import clgauge.common.Text;
import clgauge.model.RunSummary;
import clgauge.model.Units;
import clgauge.report.chart.Chart;
import clgauge.report.chart.StepChart;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Draws one series night by night, with its changes of driver and of level. */
final class TrendChart {
    private TrendChart() {}

    static Chart of(SeriesVerdict each, int number, String title) {
        String shown = unitFor(each.unit(), each.values()[0]);
        double scale = each.unit().equals("B") ? 1.0 / Sizes.MIB : Units.factor(each.unit(), shown);
        List<Chart.Point> line = IntStream.range(0, each.values().length)
                .mapToObj(night -> new Chart.Point(night + 1, scale * each.values()[night]))
                .toList();
        List<StepChart.Moment> moments = new ArrayList<>();
        for (int night = 1; night < line.size(); night++) {
            RunSummary run = each.nights().get(night);
            String driver = run.driverVersion();
            if (!driver.equals(each.nights().get(night - 1).driverVersion())) {
                moments.add(new StepChart.Moment(night + 0.5, "driver " + driver, false));
            }
            if (run.name().equals(HistoryReport.name(each.since()))) {
                moments.add(new StepChart.Moment(
                        night + 0.5,
                        Text.word(each.status()) + " " + HistoryReport.change(each) + " since " + run.name(),
                        true));
            }
        }
        String unit = shown + (Units.lowerIsBetter(each.unit()) ? " (lower is better)" : " (higher is better)");
        return new StepChart(
                "trend " + number + " " + each.series().label(),
                title,
                "run",
                unit,
                Map.of("value", line),
                Map.of(),
                moments);
    }

    private static String unitFor(String unit, double value) {
        return switch (unit) {
            case "B" -> "MiB";
            case "us" -> value >= 1e6 ? "s" : value >= 1e3 ? "ms" : unit;
            default -> unit;
        };
    }
}
