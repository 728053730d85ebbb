package clgauge.opencl.cache;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import clgauge.common.Digest;
import clgauge.common.InputFile;
import clgauge.common.UserError;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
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
    /** Every build reads all the includes again, so a program with more is not cached. */
    private static final int MOST_FILES = 10_000;

    private static final Pattern USE = Pattern.compile(
            "(?m)(?:^[ \\t]*+(?:#|%:)[ \\t]*+(?:include(?:_next)?|import)\\b|\\b__has_include(?:_next)?[ \\t]*+\\()[ \\t]*+(?:\"([^\"\\n]*+)\"|<([^>\\n]*+)>)?");
    private static final Pattern LITERAL_OR_COMMENT =
            Pattern.compile("(\"[^\"\\n]*+\"|'[^'\\n]*+')|//[^\\n]*+|/\\*(?s:.*?)(?:\\*/|\\z)");
    private static final Pattern OPTION =
            Pattern.compile("(?:^|\\s)(-I|-isystem|-iquote|-include|-imacros)\\s*+(?:\"([^\"]*+)\"|(\\S++))");

    private final String text;
    private final String options;
    private final @Nullable Path folder;
    /** This holds the folders that the options name, then the program's own, which is how a driver searches. */
    private final List<Path> named = new ArrayList<>();

    private final List<Path> searched = new ArrayList<>();
    private final Set<Path> seen = new HashSet<>();
    private final Deque<Path> unread = new ArrayDeque<>();
    private final StringBuilder digests = new StringBuilder();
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
        scan(text, folder);
        while (!unread.isEmpty() && whyUncertain == null) {
            read(unread.remove());
        }
    }

    private void scan(String text, @Nullable Path beside) {
        String joined =
                text.indexOf('\\') < 0 ? text : text.replace("\\\r\n", "").replace("\\\n", "");
        if (!joined.contains("include") && !joined.contains("import")) {
            return;
        }
        String code = LITERAL_OR_COMMENT.matcher(joined).replaceAll(match -> match.group(1) == null ? " " : "$1");
        USE.matcher(code).results().forEach(use -> {
            exist = true;
            if (use.group(1) == null && use.group(2) == null) {
                whyUncertain = "a macro names one of its includes, so a change to that file could not be seen";
            } else {
                find(requireNonNullElse(use.group(1), use.group(2)), beside);
            }
        });
    }

    private void find(String name, @Nullable Path beside) {
        Stream.concat(Stream.ofNullable(beside), searched.stream())
                .flatMap(place -> resolve(place, name).stream())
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
            if (seen.add(beside.resolve(file.getFileName()))) {
                byte[] bytes = InputFile.bytes(file);
                digests.append(Digest.of(bytes));
                scan(new String(bytes, UTF_8).replace("\uFEFF", ""), beside);
            }
        } catch (IOException | UserError e) {
            whyUncertain = "cannot read its include " + file;
        }
        if (seen.size() > MOST_FILES) {
            whyUncertain = "it includes more than " + MOST_FILES + " files";
        }
    }

    boolean exist() {
        return exist;
    }

    String digests() {
        return digests.toString();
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
                : USE.matcher(source).replaceAll(use -> {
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
