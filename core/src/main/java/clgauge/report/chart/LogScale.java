package clgauge.report.chart;

import clgauge.common.Sizes;
import clgauge.common.Text;
import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jfree.chart.axis.AxisState;
import org.jfree.chart.axis.LogAxis;
import org.jfree.chart.axis.NumberTick;
import org.jfree.chart.axis.TickType;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.ui.TextAnchor;

/** Draws a logarithmic axis whose ticks are round numbers or round sizes, where JFreeChart's would be exponents. */
final class LogScale extends LogAxis {
    private final Map<Double, String> ticks = new TreeMap<>();

    private LogScale(String label, double least, double most) {
        super(label);
        setRange(least, most);
    }

    static LogScale ofSizes(String label, double least, double most) {
        LogScale axis = new LogScale(label, least / 1.5, most * 1.5);
        int step = most / least > 64 ? 2 : 1;
        for (int power = 0; power < 50; power += step) {
            axis.ticks.put((double) (1L << power), Sizes.exact(1L << power));
        }
        return axis;
    }

    static LogScale ofNumbers(String label, double least, double most) {
        LogScale axis = new LogScale(label, least, most);
        double span = most / least;
        double[] steps = span > 3000
                ? new double[] {1}
                : span > 8
                        ? new double[] {1, 2, 5}
                        : span > 2
                                ? new double[] {1, 1.5, 2, 3, 5, 7}
                                : new double[] {1, 1.1, 1.2, 1.4, 1.6, 2, 2.5, 3, 4, 5, 6, 7, 8, 9};
        for (int power = (int) Math.floor(Math.log10(least)); power <= Math.log10(most); power++) {
            for (double step : steps) {
                axis.ticks.put(step * Math.pow(10, power), Text.significant(step * Math.pow(10, power), 2));
            }
        }
        return axis;
    }

    @Override
    public List<NumberTick> refreshTicks(Graphics2D graphics, AxisState state, Rectangle2D area, RectangleEdge edge) {
        TextAnchor anchor = RectangleEdge.isTopOrBottom(edge) ? TextAnchor.TOP_CENTER : TextAnchor.CENTER_RIGHT;
        return ticks.entrySet().stream()
                .filter(tick -> getRange().contains(tick.getKey()))
                .map(tick -> new NumberTick(TickType.MAJOR, tick.getKey(), tick.getValue(), anchor, anchor, 0))
                .toList();
    }
}
