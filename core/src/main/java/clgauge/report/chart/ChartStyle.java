package clgauge.report.chart;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.imageio.ImageIO;
import org.jfree.chart.ChartUtils;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.Axis;
import org.jfree.chart.axis.AxisLocation;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.SymbolAxis;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.PlotOrientation;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.StandardXYBarPainter;
import org.jfree.chart.renderer.xy.XYBarRenderer;
import org.jfree.chart.renderer.xy.XYErrorRenderer;
import org.jfree.chart.renderer.xy.XYItemRenderer;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.chart.util.ShapeUtils;
import org.jfree.data.xy.XYDataset;
import org.jfree.data.xy.YIntervalSeries;
import org.jfree.data.xy.YIntervalSeriesCollection;

/** Gives all charts one look, and turns them into PNG images. */
public final class ChartStyle {
    static final Color INK = new Color(0x1C2430);
    static final Font SMALL = new Font(Font.SANS_SERIF, Font.PLAIN, 11);

    /** This equals the greatest width at which the page shows an image. */
    private static final int WIDTH = 900;

    /** The image has more pixels than its layout, so that it stays sharp on a dense screen. */
    private static final double PIXELS_PER_POINT = 1.5;

    private static final Font LABEL = SMALL.deriveFont(12f);
    private static final Color GRID = new Color(0xE1E5EB);
    /** These are Okabe and Ito's colours, which colour-blind readers can tell apart. */
    private static final int[] PALETTE = {0x0072B2, 0xD55E00, 0x009E73, 0xCC79A7, 0xE69F00, 0x56B4E9, 0x444444, 0x8C6D31
    };

    private ChartStyle() {}

    static Color colour(int series) {
        return new Color(PALETTE[series % PALETTE.length]);
    }

    private static Shape marker(int series) {
        return switch (series % 3) {
            case 0 -> new Ellipse2D.Double(-3.5, -3.5, 7, 7);
            case 1 -> new Rectangle2D.Double(-3, -3, 6, 6);
            default -> ShapeUtils.createDiamond(4.5f);
        };
    }

    static YIntervalSeriesCollection dataset(Map<String, List<Chart.Point>> series) {
        YIntervalSeriesCollection dataset = new YIntervalSeriesCollection();
        series.forEach((name, points) -> {
            YIntervalSeries line = new YIntervalSeries(name, false, true);
            points.forEach(point -> line.add(point.x(), point.value(), point.low(), point.high()));
            dataset.addSeries(line);
        });
        return dataset;
    }

    /** Draws markers with whiskers for their intervals. */
    static XYErrorRenderer whiskers(int seriesCount) {
        XYErrorRenderer renderer = new XYErrorRenderer();
        renderer.setDrawXError(false);
        renderer.setErrorStroke(new BasicStroke(1));
        for (int series = 0; series < seriesCount; series++) {
            renderer.setSeriesShape(series, marker(series));
        }
        return renderer;
    }

    /** Draws thin dashed lines in the series' colours, and adds nothing to the legend. */
    static XYLineAndShapeRenderer dashes(int seriesCount) {
        XYLineAndShapeRenderer renderer = new XYLineAndShapeRenderer(true, false);
        renderer.setDefaultSeriesVisibleInLegend(false);
        for (int series = 0; series < seriesCount; series++) {
            renderer.setSeriesPaint(series, colour(series));
            renderer.setSeriesStroke(
                    series, new BasicStroke(1, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, new float[] {4, 4}, 0));
        }
        return renderer;
    }

    static XYBarRenderer bars() {
        XYBarRenderer renderer = new XYBarRenderer();
        renderer.setBarPainter(new StandardXYBarPainter());
        renderer.setShadowVisible(false);
        renderer.setLegendBar(marker(1));
        return renderer;
    }

    static ValueAxis fromZero(String label, double top) {
        NumberAxis axis = new NumberAxis(label);
        axis.setStandardTickUnits(NumberAxis.createStandardTickUnits(Locale.ROOT));
        axis.setRange(0, top);
        return axis;
    }

    static XYPlot plot(XYDataset dataset, ValueAxis domain, ValueAxis range, XYItemRenderer renderer) {
        for (int series = 0; series < dataset.getSeriesCount(); series++) {
            renderer.setSeriesPaint(series, colour(series));
            renderer.setSeriesStroke(series, new BasicStroke(1.8f));
        }
        renderer.setDefaultItemLabelFont(SMALL);
        renderer.setDefaultItemLabelPaint(INK);
        XYPlot plot = new XYPlot(dataset, domain, range, renderer);
        plot.setOutlineVisible(false);
        plot.setAxisOffset(RectangleInsets.ZERO_INSETS);
        plot.setDomainGridlinePaint(GRID);
        plot.setRangeGridlinePaint(GRID);
        plot.setDomainGridlineStroke(new BasicStroke(1));
        plot.setRangeGridlineStroke(new BasicStroke(1));
        for (Axis axis : List.of(domain, range)) {
            axis.setLabelFont(LABEL);
            axis.setTickLabelFont(SMALL);
            axis.setTickLabelPaint(INK);
        }
        return plot;
    }

    static SymbolAxis rowNames(List<String> names) {
        SymbolAxis axis = new SymbolAxis(null, names.toArray(String[]::new));
        axis.setInverted(true);
        axis.setGridBandPaint(new Color(0xF1F4F8));
        return axis;
    }

    /** Turns a plot on its side, so that the names of its rows can be read. */
    static XYPlot inRows(XYPlot plot, int rows) {
        plot.setOrientation(PlotOrientation.HORIZONTAL);
        plot.setRangeAxisLocation(AxisLocation.BOTTOM_OR_LEFT);
        plot.setDomainGridlinesVisible(false);
        plot.getDomainAxis().setRange(-0.5, rows - 0.5);
        return plot;
    }

    public static byte[] png(Chart chart) {
        var plot = chart.plot();
        JFreeChart drawing = new JFreeChart(
                chart.title(),
                SMALL.deriveFont(Font.BOLD, 14f),
                plot,
                plot.getLegendItems().getItemCount() > 1);
        drawing.setBackgroundPaint(Color.WHITE);
        drawing.setPadding(new RectangleInsets(6, 4, 4, 18));
        drawing.setTextAntiAlias(true);
        drawing.getRenderingHints()
                .put(RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
        drawing.getTitle().setPaint(INK);
        drawing.getTitle().setMargin(0, 0, 8, 0);
        if (drawing.getLegend() != null) {
            drawing.getLegend().setItemFont(LABEL);
            drawing.getLegend().setItemLabelPadding(new RectangleInsets(2, 3, 2, 14));
        }
        BufferedImage image = new BufferedImage(
                (int) (WIDTH * PIXELS_PER_POINT),
                (int) (chart.height() * PIXELS_PER_POINT),
                BufferedImage.TYPE_3BYTE_BGR);
        var graphics = image.createGraphics();
        graphics.scale(PIXELS_PER_POINT, PIXELS_PER_POINT);
        drawing.draw(graphics, new Rectangle2D.Double(0, 0, WIDTH, chart.height()));
        graphics.dispose();
        // By default the encoder goes through a temporary file, and its errors name neither that file nor the cause.
        ImageIO.setUseCache(false);
        try {
            return ChartUtils.encodeAsPNG(image);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
