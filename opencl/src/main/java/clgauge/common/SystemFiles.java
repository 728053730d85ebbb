package clgauge.common;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads Linux's /proc and /sys. On other systems, and in sandboxes, the files are simply absent. */
public final class SystemFiles {
    private SystemFiles() {}

    public static Optional<String> read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return Optional.of(new String(in.readAllBytes(), UTF_8).strip());
        } catch (IOException absent) {
            return Optional.empty();
        }
    }

    /** Reads a field such as {@code MemAvailable: 1024 kB}, and returns it in bytes. */
    public static Optional<Long> kibibytes(Path file, String key) {
        return field(file, key)
                .map(value -> Long.parseLong(value.replace("kB", "").strip()) * Sizes.KIB);
    }

    /** Returns what follows {@code key} and a colon or space, on the first line that starts with it. */
    public static Optional<String> field(Path file, String key) {
        Pattern line = Pattern.compile("^" + Pattern.quote(key) + "[\\s:]+(.*)$", Pattern.MULTILINE);
        return read(file)
                .map(line::matcher)
                .filter(Matcher::find)
                .map(found -> found.group(1).strip());
    }
}
