package clgauge.common;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** Replaces a file in one step, so that a reader or a killed writer never leaves half of one. */
public final class AtomicFile {
    /** A virus scanner lets go of a file within about a second. */
    private static final int TRIES = 10;

    private static final Duration PAUSE = Duration.ofMillis(100);

    private AtomicFile() {}

    /** Returns the file, or the one that holds what could not take its place. */
    public static Path newest(Path file) {
        return Files.exists(standIn(file)) ? standIn(file) : file;
    }

    private static Path standIn(Path file) {
        return file.resolveSibling(file.getFileName() + ".new");
    }

    /** Windows refuses to replace a file that is open, as in a spreadsheet. That must neither end a run nor lose its records. */
    private static void replace(Path file, Path draft) throws IOException {
        boolean wasRefused = Files.exists(standIn(file));
        for (int tries = wasRefused ? 1 : TRIES; tries > 0; tries--) {
            try {
                Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
                Files.deleteIfExists(standIn(file));
                return;
            } catch (FileSystemException refused) {
                if (Files.isDirectory(file)) {
                    throw refused;
                }
                LockSupport.parkNanos(tries > 1 ? PAUSE.toNanos() : 0);
            }
        }
        Files.move(draft, standIn(file), StandardCopyOption.ATOMIC_MOVE);
        if (!wasRefused) {
            System.err.println(
                    "warning: " + Text.printable(file.toString())
                            + " cannot be replaced, as when another program has it open. Until it can, the newer one ends in .new.");
        }
    }

    public static void write(Path file, String text) {
        write(file, text.getBytes(UTF_8));
    }

    public static void write(Path file, byte[] content) {
        Path draft = file.resolveSibling(
                "." + file.getFileName() + "." + ProcessHandle.current().pid() + ".part");
        try {
            Files.createDirectories(file.toAbsolutePath().getParent());
            Files.write(draft, content);
            replace(file, draft);
        } catch (IOException e) {
            draft.toFile().delete();
            throw UserError.of("cannot write " + file, e);
        }
    }
}
