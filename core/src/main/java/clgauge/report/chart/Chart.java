package clgauge.report.chart;

import static java.util.Objects.requireNonNullElse;

import clgauge.model.Figure;
import org.jfree.chart.plot.Plot;

/** Describes a chart that has not been drawn yet, since drawing needs libraries that some compute nodes lack. */
public interface Chart {
    /** Holds a value with its interval. The bounds equal the value where there is none. */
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

    /** Returns the name that its file gets. */
    String name();

    String title();

    int height();

    Plot plot();
}
