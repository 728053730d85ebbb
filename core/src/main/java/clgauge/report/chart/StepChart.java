package clgauge.report.chart;

import java.awt.BasicStroke;
import java.awt.Color;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.plot.Plot;
import org.jfree.chart.plot.SeriesRenderingOrder;
import org.jfree.chart.plot.ValueMarker;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYErrorRenderer;
import org.jfree.chart.ui.RectangleAnchor;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.chart.ui.TextAnchor;

/** Values over numbered steps, such as attempts or nights: lines, loose marks, and labelled moments. */
public record StepChart(
        String name,
        String title,
        String stepLabel,
        String valueLabel,
        Map<String, List<Point>> lines,
        Map<String, List<Point>> marks,
        List<Moment> moments)
        implements Chart {
    /** A vertical line: solid and labelled at the top if {@code major}, else dashed and labelled at the bottom. */
    public record Moment(double step, String label, boolean major) {}

    @Override
    public int height() {
        return 320;
    }

    @Override
    public Plot plot() {
        Map<String, List<Point>> all = new LinkedHashMap<>(lines);
        all.putAll(marks);
        XYErrorRenderer renderer = ChartStyle.whiskers(all.size());
        renderer.setDrawYError(false);
        for (int series = 0; series < lines.size(); series++) {
            renderer.setSeriesLinesVisible(series, true);
            renderer.setSeriesShapesVisible(series, false);
        }
        double last = all.values().stream()
                .flatMap(List::stream)
                .mapToDouble(Point::x)
                .max()
                .orElse(1);
        NumberAxis steps = new NumberAxis(stepLabel);
        steps.setStandardTickUnits(NumberAxis.createIntegerTickUnits(Locale.ROOT));
        steps.setRange(0.5, last * 1.01 + 0.5);
        NumberAxis values = new NumberAxis(valueLabel);
        values.setStandardTickUnits(NumberAxis.createStandardTickUnits(Locale.ROOT));
        values.setAutoRangeIncludesZero(false);
        values.setAutoRangeMinimumSize(0.05
                * all.values().stream()
                        .flatMap(List::stream)
                        .mapToDouble(point -> Math.abs(point.value()))
                        .max()
                        .orElse(1));
        values.setUpperMargin(0.15);
        values.setLowerMargin(0.15);
        XYPlot plot = ChartStyle.plot(ChartStyle.dataset(all), steps, values, renderer);
        plot.setSeriesRenderingOrder(SeriesRenderingOrder.FORWARD);
        moments.forEach(moment -> plot.addDomainMarker(marker(moment, moment.step() > last / 2)));
        return plot;
    }

    private static ValueMarker marker(Moment moment, boolean labelOnLeft) {
        ValueMarker marker = moment.major()
                ? new ValueMarker(moment.step(), ChartStyle.INK, new BasicStroke(1.2f))
                : new ValueMarker(
                        moment.step(),
                        Color.GRAY,
                        new BasicStroke(1, BasicStroke.CAP_BUTT, BasicStroke.JOIN_BEVEL, 1, new float[] {4, 4}, 0));
        marker.setLabel(moment.label());
        marker.setLabelFont(ChartStyle.SMALL);
        marker.setLabelBackgroundColor(Color.WHITE);
        marker.setLabelOffset(new RectangleInsets(8, 4, 8, 4));
        if (moment.major()) {
            marker.setLabelAnchor(labelOnLeft ? RectangleAnchor.TOP_LEFT : RectangleAnchor.TOP_RIGHT);
        } else {
            marker.setLabelAnchor(labelOnLeft ? RectangleAnchor.BOTTOM_LEFT : RectangleAnchor.BOTTOM_RIGHT);
        }
        marker.setLabelTextAnchor(labelOnLeft ? TextAnchor.CENTER_RIGHT : TextAnchor.CENTER_LEFT);
        return marker;
    }
}
