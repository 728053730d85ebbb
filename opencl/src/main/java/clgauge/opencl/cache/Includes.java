package clgauge.opencl.cache;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import clgauge.common.UserError;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds every file that a program might include. Conditions are not evaluated and every folder is searched, since a
 * file too many costs a rebuild and one too few a stale binary.
 */
final class Includes {
    /** {@code beside} is the folder that holds the file, if any does. */
    private record Scanned(SourceOutline outline, @Nullable Path beside) {}

    /** Every build reads all the includes again, so a program with more is not cached. */
    private static final int MOST_FILES = 10_000;

    private static final Pattern OPTION =
            Pattern.compile("(?:^|\\s)(-I|-isystem|-iquote|-include|-imacros)\\s*+(?:\"([^\"]*+)\"|(\\S++))");

    private final String text;
    private final String options;
    private final @Nullable Path folder;
    /** This holds the folders that the options name, then the program's own, which is how a driver searches. */
    private final List<Path> named = new ArrayList<>();

    private final List<Path> searched = new ArrayList<>();

    private final Deque<Path> unread = new ArrayDeque<>();
    private final Map<Path, String> digests = new LinkedHashMap<>();
    private final List<Scanned> scanned = new ArrayList<>();
    private boolean exist;
    private @Nullable String whyUncertain;

    Includes(String text, String options, @Nullable Path folder) {
        this.text = text;
        this.options = options;
        this.folder = folder;
        List<String> forced = new ArrayList<>();
        Path workingFolder = Path.of("").toAbsolutePath();
        OPTION.matcher(options).results().forEach(option -> {
            String value = requireNonNullElse(option.group(2), option.group(3));
            if (option.group(1).equals("-include") || option.group(1).equals("-imacros")) {
                forced.add(value);
            } else {
                resolve(workingFolder, value).ifPresent(named::add);
            }
        });
        searched.addAll(named);
        searched.add(workingFolder);
        if (folder != null) {
            named.add(folder);
            searched.add(folder);
        }
        forced.forEach(name -> find(name, folder));
        scan(new SourceOutline(text), folder);
        readAll();
        // A file that a macro names may define the macros of further includes.
        Optional<String> unnamed;
        int files;
        do {
            files = digests.size();
            unnamed = findComputed();
            readAll();
        } while (digests.size() > files && whyUncertain == null);
        unnamed.ifPresent(expression -> whyUncertain = "the file that '#include " + expression
                + "' means could not be worked out, so a change to it could not be seen");
    }

    private void readAll() {
        while (!unread.isEmpty() && whyUncertain == null) {
            read(unread.remove());
        }
    }

    /** Returns an include that a macro names and that could not be followed, if there is one. */
    private Optional<String> findComputed() {
        if (scanned.stream().allMatch(file -> file.outline().computedIncludes().isEmpty())) {
            return Optional.empty();
        }
        List<Macro> fromOptions = Macro.inOptions(options).toList();
        Map<String, List<Macro>> definitions = new HashMap<>();
        Map<String, Set<String>> names = new HashMap<>();
        Optional<String> unfound = Optional.empty();
        for (Scanned file : scanned) {
            for (String expression : file.outline().computedIncludes()) {
                int before = unread.size();
                names.computeIfAbsent(
                                expression,
                                _ -> ComputedInclude.names(
                                        expression,
                                        macro -> definitions.computeIfAbsent(
                                                macro, unknown -> definitionsOf(unknown, fromOptions))))
                        .forEach(name -> find(name, file.beside()));
                // If it names no file that exists, some macro that we cannot see has a part in it.
                unfound = unread.size() == before ? Optional.of(expression) : unfound;
            }
        }
        return unfound;
    }

    private List<Macro> definitionsOf(String name, List<Macro> fromOptions) {
        return Stream.concat(
                        fromOptions.stream().filter(macro -> macro.name().equals(name)),
                        scanned.stream()
                                .flatMap(file -> file.outline().macros().getOrDefault(name, List.of()).stream()))
                .distinct()
                .toList();
    }

    private void scan(SourceOutline outline, @Nullable Path beside) {
        scanned.add(new Scanned(outline, beside));
        exist |= !outline.namedIncludes().isEmpty()
                || !outline.computedIncludes().isEmpty();
        outline.namedIncludes().forEach(name -> find(name, beside));
    }

    private void find(String name, @Nullable Path beside) {
        Stream.concat(Stream.ofNullable(beside), searched.stream())
                .flatMap(place -> resolve(place, name).stream())
                .distinct()
                .filter(Files::isRegularFile)
                .forEach(unread::add);
    }

    private static Optional<Path> resolve(Path place, String name) {
        try {
            return Optional.of(place.resolve(name));
        } catch (InvalidPathException namesNoFile) {
            return Optional.empty();
        }
    }

    private void read(Path file) {
        try {
            Path beside = requireNonNull(file.getParent()).toRealPath();
            Path real = beside.resolve(file.getFileName());
            if (!digests.containsKey(real)) {
                IncludedFile included = IncludedFile.read(real);
                digests.put(real, included.digest);
                scan(included.outline, beside);
            }
        } catch (IOException | UserError e) {
            whyUncertain = "cannot read its include " + file;
        }
        if (digests.size() > MOST_FILES) {
            whyUncertain = "it includes more than " + MOST_FILES + " files";
        }
    }

    boolean exist() {
        return exist;
    }

    /** Returns the digest of each file, in the order of their finding. */
    Map<Path, String> digests() {
        return digests;
    }

    Optional<String> whyUncertain() {
        return Optional.ofNullable(whyUncertain);
    }

    /** Tells whether an included file has changed since this was made. */
    boolean isStale() {
        return !new Includes(text, options, folder).digests().equals(digests());
    }

    /** Some drivers split their options at every space, and take quotes for part of a path. */
    static boolean isAwkward(Path place) {
        return !place.toString().matches("[^\\s\"']+");
    }

    Optional<Path> awkwardFolder() {
        return named.stream().filter(place -> exist && isAwkward(place)).findFirst();
    }

    static String withoutNeedlessQuotes(String options) {
        return OPTION.matcher(options)
                .replaceAll(option -> Matcher.quoteReplacement(
                        option.group(2) != null && option.group(2).matches("[^\\s']+")
                                ? option.group().replace("\"", "")
                                : option.group()));
    }

    /** Names in full each file that a driver would not find: those beside the program, and those in awkward folders. */
    String withFullPaths(String source) {
        return !exist
                ? source
                : SourceOutline.INCLUDE.matcher(source).replaceAll(use -> {
                    int name = use.group(1) != null ? 1 : 2;
                    return Matcher.quoteReplacement(Optional.ofNullable(use.group(name))
                            .flatMap(wanted -> outOfDriversSight(wanted, name == 1))
                            .map(file -> use.group().substring(0, use.start(name) - use.start() - 1)
                                    + '"'
                                    + file.toString().replace(File.separatorChar, '/')
                                    + '"')
                            .orElse(use.group()));
                });
    }

    private Optional<Path> outOfDriversSight(String name, boolean quoted) {
        Function<Path, Optional<Path>> in = place -> resolve(place, name).filter(Files::isRegularFile);
        return Optional.ofNullable(quoted ? folder : null)
                .flatMap(in)
                .or(() -> named.stream()
                        .filter(place -> in.apply(place).isPresent())
                        .findFirst()
                        .filter(Includes::isAwkward)
                        .flatMap(in));
    }
}
