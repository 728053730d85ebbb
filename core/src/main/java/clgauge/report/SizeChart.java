package clgauge.report;

import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.Plot;
import org.jfree.chart.renderer.xy.XYErrorRenderer;

/** Curves of throughput against size, on a logarithmic size axis. */
record SizeChart(String name, String title, Map<String, List<Point>> curves) implements Chart {
    @Override
    public int height() {
        return 400 + 18 * (curves.size() / 3);
    }

    @Override
    public Plot plot() {
        List<Point> points = curves.values().stream().flatMap(List::stream).toList();
        DoubleSummaryStatistics sizes = points.stream().mapToDouble(Point::x).summaryStatistics();
        ValueAxis throughput = new NumberAxis("throughput (GB/s)");
        // One very wide interval must not flatten every curve.
        double top = points.stream()
                .mapToDouble(point -> Math.min(point.high(), point.value() * 1.3))
                .max()
                .orElse(1);
        throughput.setRange(0, top * 1.05);
        Map<String, List<Point>> bySize = new LinkedHashMap<>();
        curves.forEach((name, curve) -> bySize.put(
                name,
                curve.stream().sorted(Comparator.comparingDouble(Point::x)).toList()));
        XYErrorRenderer renderer = ChartStyle.whiskers(curves.size());
        renderer.setDefaultLinesVisible(true);
        return ChartStyle.plot(
                ChartStyle.dataset(bySize),
                LogScale.ofSizes("size of one transfer", sizes.getMin(), sizes.getMax()),
                throughput,
                renderer);
    }
}
