package clgauge.report.chart;

import static java.util.Objects.requireNonNull;

import clgauge.common.OperatingSystem;
import clgauge.common.UserError;
import clgauge.process.Scratch;
import java.awt.Font;
import java.awt.font.FontRenderContext;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;

/** Readies Java to draw text. It is kept apart because any class that holds a font fails to load where that cannot be done. */
public final class ChartFont {
    private static final boolean READY = load();

    private ChartFont() {}

    /** Returns false where the JDK lacks the native libraries that it draws text with. */
    public static boolean isReady() {
        return READY;
    }

    private static boolean load() {
        // Windows and macOS always have fonts, and configure them in other ways.
        if (OperatingSystem.current() == OperatingSystem.OTHER) {
            useOwnFont();
        }
        try {
            return new Font(Font.SANS_SERIF, Font.PLAIN, 12)
                            .getStringBounds("x", new FontRenderContext(null, true, true))
                            .getWidth()
                    > 0;
        } catch (RuntimeException | Error noLibraries) {
            return false;
        }
    }

    /** With a configuration of our own, Java never asks the system for fonts, of which a compute node has none. */
    private static void useOwnFont() {
        Properties configuration = new Properties();
        configuration.putAll(Map.of(
                "version",
                "1",
                "sequence.allfonts",
                "latin-1",
                "allfonts.latin-1",
                "plain",
                "sansserif.plain.latin-1",
                "plain",
                "sansserif.bold.latin-1",
                "bold"));
        Path file = Scratch.folder().resolve("fontconfig.properties");
        try {

            configuration.put("filename.plain", unpack("DejaVuSans.ttf"));
            configuration.put("filename.bold", unpack("DejaVuSans-Bold.ttf"));
            try (OutputStream out = Files.newOutputStream(file)) {
                configuration.store(out, null);
            }
        } catch (IOException e) {
            throw UserError.of("cannot unpack the charts' font to " + Scratch.folder(), e);
        }
        System.setProperty("sun.awt.fontconfig", file.toString());
    }

    private static String unpack(String name) throws IOException {
        Path file = Scratch.folder().resolve(name);
        try (InputStream font = requireNonNull(ChartFont.class.getResourceAsStream("font/" + name))) {
            Files.copy(font, file);
        }
        return file.toString();
    }
}
