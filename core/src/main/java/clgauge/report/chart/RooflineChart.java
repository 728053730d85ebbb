package clgauge.report.chart;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jfree.chart.plot.Plot;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;

/**
 * Draws the most arithmetic that a kernel can get, against the operations that it does for each byte that it reads.
 *
 * @param arithmetic holds peak rates in GFLOP/s, by their legend
 * @param memories holds bandwidths in GB/s, likewise
 */
public record RooflineChart(Map<String, Double> arithmetic, Map<String, Double> memories) implements Chart {
    @Override
    public String name() {
        return "roofline";
    }

    @Override
    public String title() {
        return "Roofline";
    }

    @Override
    public int height() {
        return 440;
    }

    @Override
    public Plot plot() {
        double highest = Collections.max(arithmetic.values());
        double widest = Collections.max(memories.values());
        double narrowest = Collections.min(memories.values());
        double left = Collections.min(arithmetic.values()) / widest / 8;
        double right = highest / narrowest * 8;
        Map<String, List<Point>> lines = new LinkedHashMap<>();
        arithmetic.forEach((legend, rate) ->
                lines.put(legend, List.of(new Point(rate / widest, rate), new Point(right, rate))));
        memories.forEach((legend, rate) ->
                lines.put(legend, List.of(new Point(left, left * rate), new Point(highest / rate, highest))));
        return ChartStyle.plot(
                ChartStyle.dataset(lines),
                LogScale.ofNumbers("operations for each byte read (logarithmic)", left, right),
                LogScale.ofNumbers("GFLOP/s (logarithmic)", left * narrowest, highest * 1.6),
                new XYLineAndShapeRenderer(true, false));
    }
}
