package clgauge.programs;

import static java.util.stream.Collectors.joining;

import clgauge.common.InputFile;
import clgauge.common.Text;
import clgauge.common.UserError;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a {@code .clset} file, which lists an application's programs with their files, options and variants. */
final class Manifest {
    private enum Key {
        FILE,
        OPTIONS,
        INCLUDE,
        VARIANT,
        LINK
    }

    /** Holds one program's lines, or those before the first, which all share. */
    private static final class Section {
        final String name;
        final int line;
        final List<Path> files = new ArrayList<>();
        final List<String> options = new ArrayList<>();
        final List<String> includeFolders = new ArrayList<>();
        final Map<String, String> variants = new LinkedHashMap<>();
        boolean linked;

        Section(String name, int line) {
            this.name = name;
            this.line = line;
        }
    }

    private static final Pattern HEADING = Pattern.compile("\\[([^\\]]*+)]");
    private static final Pattern SETTING = Pattern.compile("(\\w++)([^=]*+)=(.*)");

    private final Path path;
    private final Section shared = new Section("", 0);
    private final Map<String, Section> sections = new LinkedHashMap<>();
    private Section current = shared;
    private int line;

    private Manifest(Path path) {
        this.path = path;
    }

    static boolean isOne(Path path) {
        return path.toString().matches("(?is).*\\.clset") && !Files.isDirectory(path);
    }

    /** {@code moreOptions} come after each program's own. */
    static List<SourceProgram> read(Path path, String moreOptions) {
        Manifest manifest = new Manifest(path);
        InputFile.text(path).lines().forEach(manifest::take);
        if (manifest.sections.isEmpty()) {
            throw new UserError(path + " lists no program; begin each with a line such as [blur.cl]");
        }
        ProgramSet.requireFewEnough(
                path,
                manifest.sections.values().stream()
                        .mapToInt(section -> Math.max(1, section.variants.size()))
                        .sum());
        return manifest.sections.values().stream()
                .flatMap(section -> manifest.programs(section, moreOptions))
                .toList();
    }

    private void take(String raw) {
        line++;
        String text = raw.replaceFirst("\\s#(\\s.*)?$", "").strip();
        Matcher heading = HEADING.matcher(text);
        Matcher setting = SETTING.matcher(text);
        if (heading.matches()) {
            begin(heading.group(1).strip());
        } else if (setting.matches()) {
            set(
                    Text.constant(Key.class, setting.group(1))
                            .orElseThrow(() -> error(
                                    "'" + setting.group(1) + "' is not a key; the keys are " + Text.words(Key.class))),
                    setting.group(2).strip(),
                    setting.group(3).strip());
        } else if (!text.isEmpty() && !text.startsWith("#") && !text.startsWith(";")) {
            throw error("write [name] to begin a program, key = value for a setting, or # for a comment");
        }
    }

    private void begin(String name) {
        current = new Section(name, line);
        Section earlier = sections.putIfAbsent(name, current);
        if (name.isEmpty() || earlier != null) {
            throw error(
                    earlier == null
                            ? "a program needs a name between the brackets"
                            : "'" + name + "' was begun on line " + earlier.line
                                    + " already; use variants to build it twice");
        }
    }

    private void set(Key key, String qualifier, String value) {
        if (qualifier.isEmpty() == (key == Key.VARIANT)) {
            throw error(key == Key.VARIANT ? "write variant NAME = options" : "write " + Text.word(key) + " = value");
        } else if (sections.isEmpty() && key != Key.OPTIONS && key != Key.INCLUDE) {
            throw error(Text.word(key) + " belongs to one program, so it must follow a [name]");
        }
        switch (key) {
            case FILE -> current.files.add(existing(value, Files::isRegularFile, "file"));
            case INCLUDE ->
                current.includeFolders.add(
                        existing(value, Files::isDirectory, "folder").toString());
            case OPTIONS -> current.options.add(value);
            case VARIANT -> {
                if (current.variants.put(qualifier, value) != null) {
                    throw error("this program has a variant '" + qualifier + "' already");
                }
            }
            case LINK -> {
                if (!value.matches("(?i)yes|no|true|false")) {
                    throw error("link is yes or no");
                }
                current.linked = value.matches("(?i)yes|true");
            }
        }
    }

    private Path existing(String value, Predicate<Path> isThere, String kind) {
        try {
            Path found = path.resolveSibling(
                            value.replaceFirst("^\"(.*)\"$", "$1").replace('\\', '/'))
                    .normalize();
            if (value.isEmpty() || !isThere.test(found)) {
                throw error(
                        value.isEmpty()
                                ? "it names no " + kind
                                : "there is no " + kind + " " + found + "; give one " + kind
                                        + " a line, relative to the manifest");
            }
            return found;
        } catch (InvalidPathException e) {
            throw error(UserError.reason(e));
        }
    }

    private Stream<SourceProgram> programs(Section section, String moreOptions) {
        line = section.line;
        List<Path> files =
                section.files.isEmpty() ? List.of(existing(section.name, Files::isRegularFile, "file")) : section.files;
        if ((files.size() > 1 || section.linked) && files.stream().anyMatch(SourceProgram::isSpirV)) {
            throw error("a .spv file is a whole program, so it cannot be joined or linked");
        }
        List<String> earlier =
                files.subList(0, files.size() - 1).stream().map(Path::toString).toList();
        return (section.variants.isEmpty() ? Map.of("", "") : section.variants)
                .entrySet().stream().map(variant -> {
                    String name = variant.getKey().isEmpty() ? section.name : section.name + ":" + variant.getKey();
                    return SourceProgram.read(
                            name,
                            files.getLast(),
                            Stream.of(shared.options, section.options, List.of(variant.getValue(), moreOptions))
                                    .flatMap(List::stream)
                                    .filter(words -> !words.isEmpty())
                                    .collect(joining(" ")),
                            Stream.concat(section.includeFolders.stream(), shared.includeFolders.stream())
                                    .toList(),
                            section.linked ? new ProgramForm.Linked(earlier) : new ProgramForm.Joined(earlier),
                            ProgramSet.arguments(path, moreOptions, name));
                });
    }

    private UserError error(String what) {
        return new UserError(path + ", line " + line + ": " + what);
    }
}
