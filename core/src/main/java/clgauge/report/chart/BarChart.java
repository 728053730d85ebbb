package clgauge.report.chart;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.Plot;
import org.jfree.data.xy.XYBarDataset;

/** Draws counts as bars along a linear axis from 0 to {@code end}. The series stand side by side within each bar's {@code width}. */
public record BarChart(
        String name,
        String title,
        String positionLabel,
        String countLabel,
        double end,
        double width,
        Map<String, List<Point>> series)
        implements Chart {
    @Override
    public int height() {
        return 280;
    }

    @Override
    public Plot plot() {
        Map<String, List<Point>> placed = new LinkedHashMap<>();
        double each = width / series.size();
        series.forEach((label, points) -> {
            double shift = (placed.size() + 0.5) * each - width / 2;
            placed.put(
                    label,
                    points.stream()
                            .map(point -> new Point(point.x() + shift, point.value()))
                            .toList());
        });
        NumberAxis positions = new NumberAxis(positionLabel);
        positions.setStandardTickUnits(NumberAxis.createIntegerTickUnits(Locale.ROOT));
        positions.setRange(-width, end + width);
        ValueAxis counts = ChartStyle.fromZero(
                countLabel,
                1.1
                        * series.values().stream()
                                .flatMap(List::stream)
                                .mapToDouble(Point::value)
                                .max()
                                .orElse(1));
        counts.setStandardTickUnits(NumberAxis.createIntegerTickUnits(Locale.ROOT));
        return ChartStyle.plot(
                new XYBarDataset(ChartStyle.dataset(placed), each), positions, counts, ChartStyle.bars());
    }
}
