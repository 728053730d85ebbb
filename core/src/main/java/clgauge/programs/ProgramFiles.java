package clgauge.programs;

import static java.util.Objects.requireNonNull;

import clgauge.common.UserError;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the programs that the user named. */
public final class ProgramFiles {
    /** No real source tree is this deep, so the limit only ends a search that links have led astray. */
    private static final int DEEPEST = 32;

    private ProgramFiles() {}

    /** A file stands for itself, and a folder stands for the {@code .cl} and {@code .program_test} files below it. */
    public static List<Path> under(Path path) {
        if (Files.isRegularFile(path)) {
            return List.of(path);
        }
        List<Path> found = below(path, "cl|program_test");
        if (found.isEmpty()) {
            throw new UserError(path + " holds no .cl or .program_test file");
        }
        return found;
    }

    /** Returns the files whose endings match this regex. */
    static List<Path> below(Path path, String endings) {
        Pattern wanted = Pattern.compile("(?is).*\\.(" + endings + ")");
        try (Stream<Path> tree = Files.walk(path, DEEPEST, FileVisitOption.FOLLOW_LINKS)) {
            return tree.filter(file -> wanted.matcher(file.toString()).matches() && Files.isRegularFile(file))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw UserError.of("cannot read " + path, e);
        } catch (UncheckedIOException e) {
            throw UserError.of("cannot read all of " + path, requireNonNull(e.getCause()));
        }
    }
}
