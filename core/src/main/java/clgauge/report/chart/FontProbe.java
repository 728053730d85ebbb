package clgauge.report.chart;

import java.awt.Font;
import java.awt.font.FontRenderContext;

/**
 * Finds out whether text can be drawn here. It is kept apart because any class that holds a font fails to load if not.
 */
public final class FontProbe {
    private FontProbe() {}

    public static boolean canDraw() {
        try {
            return new Font(Font.SANS_SERIF, Font.PLAIN, 12)
                            .getStringBounds("x", new FontRenderContext(null, true, true))
                            .getWidth()
                    > 0;
        } catch (RuntimeException | LinkageError | InternalError noFonts) {
            return false;
        }
    }
}
