package clgauge.programs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import clgauge.common.InputFile;
import clgauge.opencl.cache.Macro;
import clgauge.opencl.cache.SourceOutline;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells a folder's programs from its fragments, which other files include or which hold no kernel. */
final class Fragments {
    private static final String ENDINGS = "cl|h|clh|hcl|inc";
    private static final Pattern FILE_NAME = Pattern.compile("(?i)(?<![\\w+-])[\\w+-]++\\.(?:" + ENDINGS + ")\\b");
    private static final Pattern WORD = Pattern.compile("\\w++");
    private static final Pattern WORD_OUTSIDE_DIRECTIVES = Pattern.compile("(?m)^[ \\t]*+#.*+|\"[^\"\\n]*+\"|(\\w++)");

    private final Path folder;
    private final Map<Path, SourceOutline> outlines;
    private final Map<String, List<Path>> byName;
    private final Map<Path, Set<Path>> includes = new HashMap<>();
    private final Set<String> kernelWords =
            new HashSet<>(List.of("kernel", "__kernel", "kernel_exec", "__kernel_exec"));
    private final Map<Path, Boolean> declaresKernel = new HashMap<>();

    Fragments(Path folder, String options) {
        this.folder = folder;
        outlines = ProgramFiles.below(folder, ENDINGS).parallelStream()
                .collect(toMap(
                        file -> file,
                        file -> new SourceOutline(new String(InputFile.bytes(file), UTF_8).replace("\uFEFF", ""))));
        byName = outlines.keySet().stream().collect(groupingBy(file -> String.valueOf(file.getFileName())));
        outlines.forEach((file, outline) -> includes.put(file, includesOf(file, outline)));
        addKernelMacros(Stream.concat(
                        Macro.inOptions(options),
                        outlines.values().parallelStream().flatMap(Fragments::macros))
                .toList());
    }

    private static Stream<Macro> macros(SourceOutline outline) {
        return outline.macros().values().stream().flatMap(List::stream);
    }

    /** The options that would expand a macro may be missing, so any file name in or near one counts. */
    private Set<Path> includesOf(Path file, SourceOutline outline) {
        Stream<String> computed = outline.computedIncludes().isEmpty()
                ? Stream.empty()
                : Stream.concat(
                                outline.computedIncludes().stream(),
                                macros(outline).map(Macro::body))
                        .flatMap(text -> FILE_NAME.matcher(text).results().map(MatchResult::group));
        return Stream.concat(outline.namedIncludes().stream(), computed)
                .flatMap(name -> find(name.replace('\\', '/'), file))
                .filter(other -> !other.equals(file))
                .collect(toSet());
    }

    private Stream<Path> find(String name, Path includer) {
        List<Path> namesakes = byName.getOrDefault(name.substring(name.lastIndexOf('/') + 1), List.of());
        if (namesakes.isEmpty() || !name.matches("[^\\p{Cntrl}:*?<>|]+")) {
            return Stream.empty();
        }
        Path beside = includer.resolveSibling(name).normalize();
        return namesakes.contains(beside)
                ? Stream.of(beside)
                : namesakes.stream()
                        .filter(other -> other.endsWith(Path.of(name).normalize()));
    }

    /** A macro that expands to a kernel's qualifier, at any remove, declares a kernel too. */
    private void addKernelMacros(List<Macro> macros) {
        Map<String, List<String>> usersOf = new HashMap<>();
        macros.forEach(macro -> WORD.matcher(macro.body())
                .results()
                .forEach(word -> usersOf.computeIfAbsent(word.group(), _ -> new ArrayList<>())
                        .add(macro.name())));
        for (Deque<String> unseen = new ArrayDeque<>(kernelWords); !unseen.isEmpty(); ) {
            usersOf.getOrDefault(unseen.pop(), List.of()).stream()
                    .filter(kernelWords::add)
                    .forEach(unseen::push);
        }
    }

    List<Path> programsAmong(List<Path> files, Consumer<ProgramSet.LeftOut> leftOut) {
        Set<Path> included = includes.values().stream().flatMap(Set::stream).collect(toSet());
        List<Path> programs = new ArrayList<>();
        for (Path file : files) {
            if (included.contains(file) || (outlines.containsKey(file) && !holdsKernel(file))) {
                leftOut.accept(new ProgramSet.LeftOut(
                        folder.relativize(file).toString(),
                        file.toString(),
                        included.contains(file) ? ProgramSet.Reason.INCLUDED : ProgramSet.Reason.NO_KERNEL));
            } else {
                programs.add(file);
            }
        }
        return programs;
    }

    /** A file may only set some macros and include the one that has the kernels. */
    private boolean holdsKernel(Path file) {
        Set<Path> seen = new HashSet<>(List.of(file));
        for (Deque<Path> unread = new ArrayDeque<>(seen); !unread.isEmpty(); ) {
            Path next = unread.pop();
            if (declaresKernel.computeIfAbsent(next, this::mentionsKernel)) {
                return true;
            }
            requireNonNull(includes.get(next)).stream().filter(seen::add).forEach(unread::add);
        }
        return false;
    }

    private boolean mentionsKernel(Path file) {
        return WORD_OUTSIDE_DIRECTIVES
                .matcher(requireNonNull(outlines.get(file)).code())
                .results()
                .anyMatch(word -> kernelWords.contains(word.group(1)));
    }
}
