package clgauge.common;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads a file that a user supplied. */
public final class InputFile {
    /** This lies far above any real program or result file. */
    private static final long MAX_BYTES = 128 * Sizes.MIB;

    private InputFile() {}

    public static byte[] bytes(Path file) {
        try {
            if (Files.isDirectory(file)) {
                throw new UserError("cannot read " + file + ": it is a folder, and a file is needed");
            } else if (Files.size(file) > MAX_BYTES || !Files.isRegularFile(file)) {
                throw new UserError(
                        "cannot read " + file + ": it must be a plain file of at most " + Sizes.exact(MAX_BYTES));
            }
            return Files.readAllBytes(file);
        } catch (IOException e) {
            throw UserError.of("cannot read " + file, e);
        }
    }

    /** Reads the file as UTF-8, and drops a byte-order mark. */
    public static String text(Path file) {
        try {
            return checked(
                    file,
                    UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes(file))).toString());
        } catch (CharacterCodingException e) {
            throw UserError.of("cannot read " + file, e);
        }
    }

    static String checked(Path file, String text) {
        if (text.indexOf('\0') >= 0) {
            // A driver would stop reading there, and build what came before.
            throw new UserError("cannot read " + file + ": it holds NUL bytes; save it as UTF-8 text");
        }
        return text.startsWith("\uFEFF") ? text.substring(1) : text;
    }
}
