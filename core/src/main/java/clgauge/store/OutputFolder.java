package clgauge.store;

import clgauge.common.Digest;
import clgauge.common.Text;
import clgauge.common.UserError;
import clgauge.model.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.stream.Stream;

/** Hands out folders that nothing else has written to, even to two commands that start together. */
public final class OutputFolder {
    private static final DateTimeFormatter STAMP =
            DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);

    private OutputFolder() {}

    /** Takes {@code folder}, which must be new or empty, by creating {@code marker} in it. */
    public static Path claim(Path folder, String marker) {
        if (!tryClaim(folder, marker)) {
            throw new UserError(folder + " is not empty, and a run never overwrites anything; give --out a new folder");
        }
        return folder;
    }

    /** Takes {@code parent/<UTC time>-<name>}, numbered if that is taken. */
    public static Path claimUnder(Path parent, String name, String marker) {
        String stem = STAMP.format(Instant.now()) + "-" + Text.slug(name);
        Path folder = parent.resolve(stem);
        for (int number = 2; !tryClaim(folder, marker); number++) {
            folder = parent.resolve(stem + "-" + number);
        }
        return folder;
    }

    private static boolean tryClaim(Path folder, String marker) {
        try (Stream<Path> entries = Files.list(Files.isDirectory(folder) ? folder : Files.createDirectories(folder))) {
            return entries.findAny().isEmpty()
                    && folder.resolve(marker).toFile().createNewFile();
        } catch (IOException e) {
            throw new UserError(
                    "cannot write to " + folder + ": " + UserError.reason(e) + "; choose another folder with --out");
        }
    }

    /** Names a file after a run's device, the same from night to night. The hash parts identities that differ only in signs. */
    public static String nameOfDevice(Run run) {
        return Text.slug(run.deviceIdentity()) + "-"
                + Digest.of(run.deviceIdentity()).substring(0, 6);
    }
}
