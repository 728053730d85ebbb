package clgauge.report.chart;

import clgauge.common.Sizes;
import clgauge.model.Declaration;
import clgauge.model.Family;
import clgauge.model.MainMetric;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jfree.chart.plot.Plot;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYErrorRenderer;

/** Draws curves against size, on a logarithmic size axis. */
public record SizeChart(String name, String title, Axes axes, Map<String, List<Point>> curves) implements Chart {
    /** Says what the curves show. */
    public enum Axes {
        TRANSFER("size of one transfer", "throughput (GB/s)"),
        BANDWIDTH("working set", "throughput (GB/s)"),
        LATENCY("working set", "latency (ns, logarithmic)");

        private final String size;
        private final String value;

        Axes(String size, String value) {
            this.size = size;
            this.value = value;
        }

        public static Axes of(Declaration declared) {
            return declared.metric() == MainMetric.LATENCY
                    ? LATENCY
                    : declared.family() == Family.TRANSFER ? TRANSFER : BANDWIDTH;
        }
    }

    /** Neighbouring curves are set this share of the axis apart, which is about a marker's width. */
    private static final double SHIFT = 0.008;
    /** Between sizes that differ by a larger factor, the curve's course is unknown. */
    private static final int WIDEST_SOLID = 64;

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
        double bottom = points.stream().mapToDouble(Point::value).min().orElse(1);
        Map<String, List<Point>> whole = new LinkedHashMap<>();
        Map<String, List<Point>> solid = new LinkedHashMap<>();
        curves.forEach((name, curve) -> {
            double shift =
                    Math.pow(sizes.getMax() / sizes.getMin(), SHIFT * (whole.size() - (curves.size() - 1) / 2.0));
            List<Point> placed = curve.stream()
                    .sorted(Comparator.comparingDouble(Point::x))
                    .map(point -> new Point(point.x() * shift, point.value(), point.low(), point.high()))
                    .toList();
            whole.put(name, placed);
            solid.put(name, withGaps(placed));
        });
        XYErrorRenderer renderer = ChartStyle.whiskers(curves.size());
        renderer.setDefaultLinesVisible(true);
        DoubleSummaryStatistics drawn = whole.values().stream()
                .flatMap(List::stream)
                .mapToDouble(Point::x)
                .summaryStatistics();
        XYPlot plot = ChartStyle.plot(
                ChartStyle.dataset(solid),
                LogScale.ofSizes(axes.size, drawn.getMin(), drawn.getMax()),
                axes == Axes.LATENCY
                        ? LogScale.ofNumbers(axes.value, bottom / 1.3, top * 1.2)
                        : ChartStyle.fromZero(axes.value, top * 1.05),
                renderer);
        plot.setDataset(1, ChartStyle.dataset(whole));
        plot.setRenderer(1, ChartStyle.dashes(curves.size()));
        return plot;
    }

    /** A solid line across sizes that are far apart would show values that were never measured. */
    private static List<Point> withGaps(List<Point> curve) {
        List<Point> points = new ArrayList<>();
        for (Point point : curve) {
            if (!points.isEmpty()
                    && point.x()
                            > WIDEST_SOLID
                                    * Math.max(Sizes.KIB, points.getLast().x())
                                    * (1 + SHIFT)) {
                points.add(new Point(point.x(), Double.NaN));
            }
            points.add(point);
        }
        return points;
    }
}
