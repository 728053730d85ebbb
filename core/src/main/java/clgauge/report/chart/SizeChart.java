package clgauge.report.chart;

import clgauge.common.Sizes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.Plot;
import org.jfree.chart.renderer.xy.XYErrorRenderer;

/** Draws curves of throughput against size, on a logarithmic size axis. */
public record SizeChart(String name, String title, Map<String, List<Point>> curves) implements Chart {
    @Override
    public int height() {
        return 400 + 18 * (curves.size() / 3);
    }

    @Override
    public Plot plot() {
        List<Point> points = curves.values().stream().flatMap(List::stream).toList();
        DoubleSummaryStatistics sizes = points.stream().mapToDouble(Point::x).summaryStatistics();

        // One very wide interval must not flatten every curve.
        double top = points.stream()
                .mapToDouble(point -> Math.min(point.high(), point.value() * 1.3))
                .max()
                .orElse(1);
        ValueAxis throughput = ChartStyle.fromZero("throughput (GB/s)", top * 1.05);
        Map<String, List<Point>> bySize = new LinkedHashMap<>();
        curves.forEach((name, curve) -> bySize.put(name, withGaps(curve)));
        XYErrorRenderer renderer = ChartStyle.whiskers(curves.size());
        renderer.setDefaultLinesVisible(true);
        return ChartStyle.plot(
                ChartStyle.dataset(bySize),
                LogScale.ofSizes("size of one transfer", sizes.getMin(), sizes.getMax()),
                throughput,
                renderer);
    }

    /** A line across sizes that are far apart would show throughputs that were never measured. */
    private static List<Point> withGaps(List<Point> curve) {
        List<Point> points = new ArrayList<>();
        for (Point point :
                curve.stream().sorted(Comparator.comparingDouble(Point::x)).toList()) {
            if (!points.isEmpty()
                    && point.x()
                            > 64
                                    * Math.max(
                                            Sizes.KIB,
                                            points.get(points.size() - 1).x())) {
                points.add(new Point(point.x(), Double.NaN));
            }
            points.add(point);
        }
        return points;
    }
}
