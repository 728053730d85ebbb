package clgauge.programs;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import clgauge.common.Text;
import clgauge.common.UserError;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Holds the programs of one application, from files, folders, manifests and dumps of the intercept layer.
 *
 * @param leftOut holds the files that are no programs by themselves
 */
public record ProgramSet(String name, List<SourceProgram> programs, List<LeftOut> leftOut) {
    public record LeftOut(String name, String file, Reason reason) {}

    public enum Reason {
        INCLUDED("others include"),
        NO_KERNEL("hold no kernel");

        private final String words;

        Reason(String words) {
            this.words = words;
        }
    }

    /** The largest applications have about a thousand. */
    static final int MOST_PROGRAMS = 20_000;

    private static final int MOST_NAMED = 5;

    /** {@code options} are added to each program's own. */
    public static ProgramSet read(List<Path> paths, String options) {
        List<SourceProgram> described = new ArrayList<>();
        List<LeftOut> leftOut = new ArrayList<>();
        Set<Path> files = new LinkedHashSet<>();
        for (Path path : paths.stream()
                .map(given -> given.toAbsolutePath().normalize())
                .distinct()
                .toList()) {
            if (Manifest.isOne(path)) {
                described.addAll(Manifest.read(path, options));
            } else if (InterceptDump.isOne(path)) {
                described.addAll(InterceptDump.read(path, options, leftOut::add));
            } else {
                List<Path> found = ProgramFiles.under(path);
                requireFewEnough(path, found.size());
                files.addAll(
                        Files.isDirectory(path)
                                ? new Fragments(path, options).programsAmong(found, leftOut::add)
                                : found);
            }
        }
        leftOut.removeIf(fragment -> files.contains(Path.of(fragment.file())));
        Map<Path, List<Path>> namesakes = files.stream().collect(groupingBy(Path::getFileName));
        files.forEach(file -> described.add(SourceProgram.read(
                shortName(file, requireNonNull(namesakes.get(file.getFileName()))),
                file,
                options,
                List.of(),
                ProgramForm.ONE_FILE,
                arguments(file, options))));
        return new ProgramSet(nameOf(paths), described, leftOut).checked();
    }

    static void requireFewEnough(Path path, int programs) {
        if (programs > MOST_PROGRAMS) {
            throw new UserError(path + " holds more than " + Text.count(MOST_PROGRAMS, "program") + "; split it");
        }
    }

    private ProgramSet checked() {
        if (programs.isEmpty()) {
            throw new UserError(name + " holds no program. " + String.join(" ", notes()));
        }
        Set<String> names = new HashSet<>();
        for (SourceProgram program : programs) {
            if (!names.add(program.name())) {
                throw new UserError(
                        "two programs are called '" + program.name() + "'; rename one, or give each only once");
            }
        }
        return this;
    }

    private static String nameOf(List<Path> paths) {
        return paths.getFirst().toAbsolutePath().normalize().getFileName() + (paths.size() > 1 ? " and others" : "");
    }

    /** Takes as little of the path as tells it apart, so that a series keeps its name when its folder moves. */
    private static String shortName(Path file, List<Path> namesakes) {
        for (int first = file.getNameCount() - 1; first > 0; first--) {
            Path tail = file.subpath(first, file.getNameCount());
            if (namesakes.stream().filter(other -> other.endsWith(tail)).count() == 1) {
                return tail.toString().replace(File.separatorChar, '/');
            }
        }
        return file.toString();
    }

    static List<String> arguments(Path path, String options) {
        return options.isEmpty()
                ? List.of("--kernel", path.toString())
                : List.of("--kernel", path.toString(), "--build-options=" + options);
    }

    /** Returns the arguments that choose one program of a manifest or a dump. */
    static List<String> arguments(Path path, String options, String program) {
        return Stream.concat(arguments(path, options).stream(), Stream.of("--only=" + program))
                .toList();
    }

    /** Keeps the programs with these names, or all if there is no name. */
    public ProgramSet only(List<String> names) {
        for (String wanted : names) {
            if (programs.stream().noneMatch(program -> program.name().equals(wanted))) {
                throw new UserError(name + " has no program '" + wanted + "'; startup --dry-run lists them");
            }
        }
        return names.isEmpty()
                ? this
                : new ProgramSet(
                        name + " in part",
                        programs.stream()
                                .filter(program -> names.contains(program.name()))
                                .toList(),
                        List.of());
    }

    /** Says which files were left out, in a sentence for each reason. */
    public List<String> notes() {
        return leftOut.stream()
                .collect(groupingBy(
                        LeftOut::reason, TreeMap::new, Collectors.mapping(LeftOut::name, Collectors.toList())))
                .entrySet()
                .stream()
                .map(group -> "Left out, as files that " + group.getKey().words + ": "
                        + group.getValue().stream().limit(MOST_NAMED).collect(joining(", "))
                        + (group.getValue().size() > MOST_NAMED
                                ? " and " + (group.getValue().size() - MOST_NAMED) + " more."
                                : ".")
                        + (group.getKey() == Reason.INCLUDED
                                ? " If one is a program too, name it beside its folder."
                                : ""))
                .toList();
    }
}
