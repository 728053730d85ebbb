package clgauge.opencl.cache;

import static java.util.Objects.requireNonNull;

import clgauge.common.Digest;
import clgauge.common.SourceText;
import clgauge.opencl.BuildException;
import clgauge.opencl.Program;
import clgauge.opencl.Resources;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jocl.cl_context;
import org.jocl.cl_device_id;
import org.jspecify.annotations.Nullable;

/** Holds a program's text and build options, with a fingerprint that covers the files it includes. */
public final class ProgramSource {
    /** Makes a built program. All that needs no driver has been done beforehand, so a call can be timed. */
    public interface Maker {
        Program make(cl_context context, cl_device_id device);
    }

    /** Holds a way of making the program other than building its text. {@code fingerprint} covers what the text does not. */
    private record Recipe(String fingerprint, Supplier<Maker> maker) {}

    private final String name;
    private final String text;
    private final String options;
    private final @Nullable Path folder;
    private final Includes includes;
    private final @Nullable Recipe recipe;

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
        this.recipe = null;
    }

    private ProgramSource(ProgramSource other, String name, Recipe recipe) {
        this.name = name;
        text = other.text;
        options = other.options;
        folder = other.folder;
        includes = other.includes;
        this.recipe = recipe;
    }

    /** Takes a program of several files, which the compiler sees one after the other. {@code text} is that of the last. */
    public static ProgramSource joining(List<Path> earlier, Path last, String text, String options) {
        Path folder = requireNonNull(last.getParent());
        StringBuilder name = new StringBuilder();
        StringBuilder whole = new StringBuilder();
        for (Path file : earlier) {
            name.append(file).append(" + ");
            whole.append("#include \"" + folder.relativize(file).toString().replace(File.separatorChar, '/') + "\"\n");
        }
        ProgramSource joined = new ProgramSource(name.toString() + last, whole + text, options, folder);
        // The driver gets the texts themselves, so that the includes of each can be given their full paths.
        return earlier.isEmpty()
                ? joined
                : joined.madeBy(
                        "",
                        "joined",
                        () -> building(
                                Stream.concat(
                                                earlier.stream().map(file -> read(file, options)),
                                                Stream.of(joining(List.of(), last, text, options)))
                                        .map(ProgramSource::text)
                                        .collect(Collectors.joining("\n#line 1\n")),
                                joined.options()));
    }

    private static Maker building(String driverText, String driverOptions) {
        return (context, device) -> Program.fromSource(context, device, driverText, driverOptions);
    }

    /** Reads a program of several files, which the compiler sees one after the other. */
    public static ProgramSource read(List<Path> files, String options) {
        List<Path> absolute =
                files.stream().map(file -> file.toAbsolutePath().normalize()).toList();
        Path last = absolute.getLast();
        return joining(absolute.subList(0, absolute.size() - 1), last, SourceText.read(files.getLast()), options);
    }

    /** Returns the same program made in another way, such as by linking. {@code fingerprint} must change when that way does. */
    public ProgramSource madeBy(String nameEnding, String fingerprint, Supplier<Maker> maker) {
        return new ProgramSource(this, name + nameEnding, new Recipe(fingerprint, maker));
    }

    /** Returns a maker that compiles each unit by itself and then links them. */
    public static Maker linking(List<ProgramSource> units) {
        List<Maker> compilers = units.stream().map(ProgramSource::compiler).toList();
        return (context, device) -> {
            try (Resources objects = new Resources()) {
                return Program.link(
                        context,
                        device,
                        compilers.stream()
                                .map(unit -> objects.own(unit.make(context, device)))
                                .toList());
            }
        };
    }

    /** Returns a maker of an object that is still to be linked. */
    public Maker compiler() {
        String driverText = text();
        String driverOptions = options();
        return (context, device) -> Program.compile(context, device, driverText, driverOptions);
    }

    public Maker maker() {
        Maker plain = recipe != null ? recipe.maker().get() : building(text(), options());
        return (context, device) -> {
            try {
                return plain.make(context, device);
            } catch (BuildException e) {
                throw includes.awkwardFolder()
                        .map(
                                path -> e.withHint(
                                        "If a file was not found: some drivers cannot search a folder whose path holds a space or a quote, as "
                                                + path
                                                + " does. Move it, or have its headers include each other by \"relative paths\"."))
                        .orElse(e);
            }
        };
    }

    /** Reads a file, whose includes are found beside it. */
    public static ProgramSource read(Path file, String options) {
        return read(List.of(file), options);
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
        return fingerprintAs(options);
    }

    /** Does the same with other words for the options, such as ones without this machine's paths. */
    public String fingerprintAs(String portableOptions) {
        return Digest.of(String.join(
                "\0",
                textAndRecipe(),
                portableOptions,
                String.join("", includes.digests().values())));
    }

    String digestOfText() {
        return Digest.of(textAndRecipe());
    }

    private String textAndRecipe() {
        return recipe == null ? text : text + "\0" + recipe.fingerprint();
    }

    /** Builds it for one device of the context, with no cache. */
    public Program build(cl_context context, cl_device_id device) {
        return maker().make(context, device);
    }

    /** Returns its includes, given further options that a driver adds by itself. */
    Includes includesWith(String moreOptions) {
        return moreOptions.isEmpty() ? includes : new Includes(text, options + " " + moreOptions, folder);
    }
}
