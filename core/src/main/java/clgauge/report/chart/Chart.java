package clgauge.report.chart;

import static java.util.Objects.requireNonNullElse;

import clgauge.model.Figure;
import org.jfree.chart.plot.Plot;

/** A chart that has not been drawn yet: drawing needs fonts, which many compute nodes lack. */
public interface Chart {
    /** A value with its interval; the bounds equal the value where there is none. */
    record Point(double x, double value, double low, double high) {
        public Point(double x, double value) {
            this(x, value, value, value);
        }

        public static Point of(double x, Figure result, double scale) {
            double value = result.number();
            return new Point(
                    x,
                    value * scale,
                    requireNonNullElse(result.low(), value) * scale,
                    requireNonNullElse(result.high(), value) * scale);
        }
    }

    /** Names the file. */
    String name();

    String title();

    int height();

    Plot plot();
}
