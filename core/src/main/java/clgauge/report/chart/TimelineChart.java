package clgauge.report.chart;

import clgauge.common.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jfree.chart.annotations.XYTextAnnotation;
import org.jfree.chart.plot.Plot;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYBarRenderer;
import org.jfree.chart.ui.TextAnchor;
import org.jfree.data.xy.XYIntervalSeries;
import org.jfree.data.xy.XYIntervalSeriesCollection;

/** Draws each row as its steps laid end to end, with their sum. The same step has the same colour in every row. */
public record TimelineChart(
        String name, String title, String axisLabel, List<String> steps, Map<String, List<Double>> rows)
        implements Chart {
    private static final double HALF_BAR = 0.3;

    @Override
    public int height() {
        return 130 + 40 * rows.size();
    }

    @Override
    public Plot plot() {
        List<XYIntervalSeries> series =
                steps.stream().map(XYIntervalSeries::new).toList();
        List<XYTextAnnotation> sums = new ArrayList<>();
        for (List<Double> lengths : rows.values()) {
            int row = sums.size();
            double end = 0;
            for (int step = 0; step < steps.size(); step++) {
                series.get(step)
                        .add(
                                row,
                                row - HALF_BAR,
                                row + HALF_BAR,
                                end + lengths.get(step),
                                end,
                                end + lengths.get(step));
                end += lengths.get(step);
            }
            XYTextAnnotation sum = new XYTextAnnotation(" " + Text.figure(end), row, end);
            sum.setTextAnchor(TextAnchor.CENTER_LEFT);
            sum.setFont(ChartStyle.SMALL);
            sums.add(sum);
        }
        XYIntervalSeriesCollection dataset = new XYIntervalSeriesCollection();
        series.forEach(dataset::addSeries);
        XYBarRenderer bars = ChartStyle.bars();
        bars.setUseYInterval(true);
        XYPlot plot = ChartStyle.plot(
                dataset,
                ChartStyle.rowNames(List.copyOf(rows.keySet())),
                ChartStyle.fromZero(
                        axisLabel,
                        1.1
                                * sums.stream()
                                        .mapToDouble(XYTextAnnotation::getY)
                                        .max()
                                        .orElseThrow()),
                bars);
        sums.forEach(plot::addAnnotation);
        return ChartStyle.inRows(plot, rows.size());
    }
}
