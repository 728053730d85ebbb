package clgauge.programs;

import static java.util.stream.Collectors.groupingBy;

import clgauge.common.InputFile;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the folder that Intel's opencl-intercept-layer fills with {@code DumpProgramSource}. Each build in it is one program. */
final class InterceptDump {
    /** {@code number} counts the programs that the application made, and is absent with {@code OmitProgramNumber}. */
    private record Build(String name, OptionalInt number, Path file, String options, boolean compiledOnly) {
        /** The dump does not say what was linked with what. But a link takes a number too, so it leaves a gap after its objects. */
        boolean isLinkedWith(Build next) {
            return compiledOnly
                    && next.compiledOnly
                    && options.equals(next.options)
                    && number.isPresent()
                    && next.number.equals(OptionalInt.of(number.getAsInt() + 1));
        }
    }

    private static final String PROGRAM = "CLI_((?:(\\d{4,7})_)?\\p{XDigit}{8})";
    private static final Pattern CODE = Pattern.compile(PROGRAM + "_(?:source\\.cl|0000\\.spv)");
    private static final Pattern OPTIONS =
            Pattern.compile(PROGRAM + "_\\d{4,7}_(\\p{XDigit}{8})(_compile)?_options\\.txt");

    private InterceptDump() {}

    static boolean isOne(Path path) {
        return matching(path, CODE).findAny().isPresent();
    }

    private static Stream<MatchResult> matching(Path folder, Pattern pattern) {
        return Stream.ofNullable(folder.toFile().list())
                .flatMap(Stream::of)
                .sorted()
                .map(pattern::matcher)
                .filter(Matcher::matches)
                .map(Matcher::toMatchResult);
    }

    static List<SourceProgram> read(Path folder, String moreOptions, Consumer<ProgramSet.LeftOut> leftOut) {
        List<Build> builds = builds(folder, leftOut);
        List<SourceProgram> programs = new ArrayList<>();
        List<String> objects = new ArrayList<>();
        for (int index = 0; index < builds.size(); index++) {
            Build build = builds.get(index);
            if (index + 1 < builds.size() && build.isLinkedWith(builds.get(index + 1))) {
                objects.add(build.file().toString());
            } else {
                programs.add(SourceProgram.read(
                        build.name(),
                        build.file(),
                        (build.options() + " " + moreOptions).strip(),
                        List.of(),
                        build.compiledOnly() ? new ProgramForm.Linked(List.copyOf(objects)) : ProgramForm.ONE_FILE,
                        ProgramSet.arguments(folder, moreOptions, build.name())));
                objects.clear();
            }
        }
        return programs;
    }

    private static List<Build> builds(Path folder, Consumer<ProgramSet.LeftOut> leftOut) {
        Map<String, List<MatchResult>> optionFiles =
                matching(folder, OPTIONS).collect(groupingBy(options -> options.group(1)));
        List<MatchResult> codes = matching(folder, CODE).toList();
        ProgramSet.requireFewEnough(folder, codes.size());
        // The layer writes no options for a build that had none, nor for a header that was only handed to a compile.
        Set<Path> withoutOptions = Set.copyOf(new Fragments(folder, "")
                .programsAmong(
                        codes.stream()
                                .filter(code -> !optionFiles.containsKey(code.group(1)))
                                .map(code -> folder.resolve(code.group()))
                                .toList(),
                        leftOut));
        Map<String, Build> builds = new LinkedHashMap<>();
        for (MatchResult code : codes) {
            Path file = folder.resolve(code.group());
            OptionalInt number =
                    code.group(2) == null ? OptionalInt.empty() : OptionalInt.of(Integer.parseInt(code.group(2)));
            if (withoutOptions.contains(file)) {
                builds.put(code.group(1), new Build(code.group(1), number, file, "", false));
            }
            List<MatchResult> own = optionFiles.getOrDefault(code.group(1), List.of());
            for (MatchResult options : own) {
                String name = code.group(1) + (own.size() > 1 ? ":" + options.group(3) : "");
                builds.put(
                        name,
                        new Build(
                                name,
                                number,
                                file,
                                InputFile.text(folder.resolve(options.group())).strip(),
                                options.group(4) != null && !SourceProgram.isSpirV(file)));
            }
        }
        return List.copyOf(builds.values());
    }
}
