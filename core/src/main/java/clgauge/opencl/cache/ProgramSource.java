package clgauge.opencl.cache;

import clgauge.common.Digest;
import clgauge.common.InputFile;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A program's text and build options, with a fingerprint that covers the files it includes. */
public final class ProgramSource {
    private final String name;
    private final String text;
    private final String options;
    private final @Nullable Path folder;
    private final Includes includes;

    /**
     * @param name tells this program from the application's others: a new text under one name replaces the old entry
     * @param folder where {@code #include} looks first, if anywhere
     */
    public ProgramSource(String name, String text, String options, @Nullable Path folder) {
        this.name = name;
        this.text = text;
        this.options = options;
        this.folder = folder == null ? null : folder.toAbsolutePath().normalize();
        this.includes = new Includes(text, options, this.folder);
    }

    /** Reads a UTF-8 file, whose includes are found beside it. */
    public static ProgramSource read(Path file, String options) {
        Path absolute = file.toAbsolutePath().normalize();
        return new ProgramSource(absolute.toString(), InputFile.text(file), options, absolute.getParent());
    }

    public String name() {
        return name;
    }

    /** The text for the driver. Its includes name their files in full, because drivers split {@code -I} at spaces. */
    public String text() {
        return includes.withFullPaths(text);
    }

    /** The options for the driver: the given ones, and the folder if the program includes anything and drivers can take its name. */
    public String options() {
        return folder != null && includes.exist() && folder.toString().matches("[^\\s\"']+")
                ? (options + " -I " + folder).strip()
                : options;
    }

    /** Changes when the text, an included file or the given options do. */
    public String fingerprint() {
        return Digest.of(String.join("\0", text, options, includes.digests()));
    }

    /** Why the fingerprint might miss a change, in which case nothing is cached. */
    Optional<String> whyUncertain() {
        return includes.whyUncertain();
    }

    /** Whether an included file has changed since this was made. */
    boolean isStale() {
        return !new Includes(text, options, folder).digests().equals(includes.digests());
    }
}
