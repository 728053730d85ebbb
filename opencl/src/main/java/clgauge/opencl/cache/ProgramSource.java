package clgauge.opencl.cache;

import clgauge.common.Digest;
import clgauge.common.SourceText;
import clgauge.opencl.BuildException;
import clgauge.opencl.Program;
import java.nio.file.Path;
import org.jocl.cl_context;
import org.jocl.cl_device_id;
import org.jspecify.annotations.Nullable;

/** Holds a program's text and build options, with a fingerprint that covers the files it includes. */
public final class ProgramSource {
    private final String name;
    private final String text;
    private final String options;
    private final @Nullable Path folder;
    private final Includes includes;

    /**
     * Takes a program that is already in memory.
     *
     * @param name tells this program from the application's others: a new text under one name replaces the old entry
     * @param folder is where {@code #include} looks first, or null if there is no such place
     */
    public ProgramSource(String name, String text, String options, @Nullable Path folder) {
        this.name = name;
        this.text = text;
        this.options = options;
        this.folder = folder == null ? null : folder.toAbsolutePath().normalize();
        this.includes = new Includes(text, options, this.folder);
    }

    /** Reads a file, whose includes are found beside it. */
    public static ProgramSource read(Path file, String options) {
        Path absolute = file.toAbsolutePath().normalize();
        return new ProgramSource(absolute.toString(), SourceText.read(file), options, absolute.getParent());
    }

    public String name() {
        return name;
    }

    /**
     * Returns the text for the driver. Its includes name their files in full, because drivers split {@code -I} at
     * spaces.
     */
    public String text() {
        return includes.withFullPaths(SourceText.forJocl(text));
    }

    /**
     * Returns the options for the driver: the given ones, and the folder if the program includes anything and drivers
     * can take its name.
     */
    public String options() {
        String given = Includes.withoutNeedlessQuotes(options);
        return folder != null && includes.exist() && !Includes.isAwkward(folder)
                ? (given + " -I " + folder).strip()
                : given;
    }

    /** Changes when the text, an included file or the given options do. */
    public String fingerprint() {
        return Digest.of(String.join("\0", text, options, includes.digests()));
    }

    /** Builds it for one device of the context, with no cache. */
    public Program build(cl_context context, cl_device_id device) {
        try {
            return Program.fromSource(context, device, text(), options());
        } catch (BuildException e) {
            throw includes.awkwardFolder()
                    .map(path -> e.withHint(
                            "If a file was not found: some drivers cannot search a folder whose path holds a space or a quote, as "
                                    + path
                                    + " does. Move it, or have its headers include each other by \"relative paths\"."))
                    .orElse(e);
        }
    }

    /** Returns its includes, given further options that a driver adds by itself. */
    Includes includesWith(String moreOptions) {
        return moreOptions.isEmpty() ? includes : new Includes(text, options + " " + moreOptions, folder);
    }
}
