package clgauge.report.chart;

import clgauge.common.Text;
import java.awt.BasicStroke;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import org.jfree.chart.axis.SymbolAxis;
import org.jfree.chart.labels.ItemLabelAnchor;
import org.jfree.chart.labels.ItemLabelPosition;
import org.jfree.chart.plot.Plot;
import org.jfree.chart.plot.ValueMarker;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYItemRenderer;
import org.jfree.chart.ui.TextAnchor;
import org.jfree.data.xy.XYBarDataset;
import org.jspecify.annotations.Nullable;

/**
 * Draws named rows, each with a labelled mark for every series. Figures here span decades, so the axis is logarithmic.
 */
public final class RowChart implements Chart {
    /** A longer label would leave too little of the chart's fixed width for the marks. */
    private static final int LONGEST_LABEL = 64;

    private final String name;
    private final String title;
    private final String axisLabel;
    private final List<String> rows = new ArrayList<>();
    private final Map<String, List<Point>> series = new LinkedHashMap<>();
    private @Nullable Double reference;
    private boolean bars;

    public RowChart(String name, String title, String axisLabel) {
        this.name = name;
        this.title = title;
        this.axisLabel = axisLabel;
    }

    /** The point's x is ignored. */
    public void add(String row, String seriesName, Point point) {
        if (!rows.contains(row)) {
            rows.add(row);
        }
        series.computeIfAbsent(seriesName, _ -> new ArrayList<>())
                .add(new Point(rows.indexOf(row), point.value(), point.low(), point.high()));
    }

    /** Switches to bars on a linear axis from zero, which reads best for figures of one magnitude. */
    public RowChart asBars() {
        bars = true;
        return this;
    }

    public void drawLineAt(double value) {
        reference = value;
    }

    /** Returns this chart, unless nothing was added to it. */
    public List<Chart> ifAny() {
        return rows.isEmpty() ? List.of() : List.of(this);
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public String title() {
        return title;
    }

    @Override
    public int height() {
        return 120 + rows.size() * (10 + 17 * series.size());
    }

    @Override
    public Plot plot() {
        Map<String, List<Point>> spread = new LinkedHashMap<>();
        series.forEach((label, points) -> {
            double shift = (spread.size() - (series.size() - 1) / 2.0) * 0.8 / series.size()
                    + (bars ? 0 : 0.12 / series.size());
            spread.put(
                    label,
                    points.stream()
                            .map(point -> new Point(point.x() + shift, point.value(), point.low(), point.high()))
                            .toList());
        });
        DoubleSummaryStatistics extent = DoubleStream.concat(
                        series.values().stream()
                                .flatMap(List::stream)
                                .flatMapToDouble(point -> DoubleStream.of(
                                        Math.max(point.low(), point.value() / 2),
                                        Math.min(point.high(), point.value() * 2))),
                        reference == null ? DoubleStream.empty() : DoubleStream.of(reference))
                .summaryStatistics();
        double margin = Math.max(1.15, Math.pow(extent.getMax() / extent.getMin(), 0.08));

        SymbolAxis names =
                ChartStyle.rowNames(rows.stream().map(RowChart::shortened).toList());
        XYItemRenderer renderer = bars ? ChartStyle.bars() : ChartStyle.whiskers(series.size());
        renderer.setDefaultItemLabelGenerator((data, index, item) -> Text.figure(data.getYValue(index, item)));
        renderer.setDefaultItemLabelsVisible(true);
        renderer.setDefaultPositiveItemLabelPosition(new ItemLabelPosition(
                ItemLabelAnchor.OUTSIDE3, bars ? TextAnchor.CENTER_LEFT : TextAnchor.BOTTOM_LEFT));
        XYPlot plot = bars
                ? ChartStyle.plot(
                        new XYBarDataset(ChartStyle.dataset(spread), 0.72 / series.size()),
                        names,
                        ChartStyle.fromZero(axisLabel, extent.getMax() * 1.1),
                        renderer)
                : ChartStyle.plot(
                        ChartStyle.dataset(spread),
                        names,
                        LogScale.ofNumbers(axisLabel, extent.getMin() / margin, extent.getMax() * margin),
                        renderer);
        if (reference != null) {
            plot.addRangeMarker(new ValueMarker(reference, ChartStyle.INK, new BasicStroke(1)));
        }
        return ChartStyle.inRows(plot, rows.size());
    }

    private static String shortened(String label) {
        int half = LONGEST_LABEL / 2;
        return label.length() <= LONGEST_LABEL
                ? label
                : label.substring(0, half - 2) + "..." + label.substring(label.length() - half);
    }
}
