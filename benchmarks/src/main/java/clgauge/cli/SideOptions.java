package clgauge.cli;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import clgauge.common.Redaction;
import clgauge.common.Text;
import clgauge.common.UserError;
import clgauge.devices.ChildEnvironment;
import clgauge.devices.DriverCache;
import clgauge.opencl.DriverVariables;
import clgauge.programs.SourceProgram;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Holds the options that tell the two sides of {@code versus} apart. What a side is not given, it shares. */
final class SideOptions {
    /** Holds what one side was asked to be. */
    record Choice(ChildEnvironment environment, @Nullable String device, List<SourceProgram> programs) {
        String name() {
            return environment.name();
        }

        /** Returns the side's variables with the values that may be recorded. */
        Map<String, String> recordableVariables() {
            Map<String, String> safe = new TreeMap<>(environment.variables());
            safe.replaceAll((name, value) -> recordable(name, value));
            return safe;
        }
    }

    @Option(
            names = "--kernel",
            paramLabel = "FILE",
            description = "Your own program, or a folder of them, for both sides.")
    List<Path> kernels = new ArrayList<>();

    @Option(
            names = "--build-options",
            paramLabel = "OPTIONS",
            description = "Options for the OpenCL compiler, for both sides.")
    String buildOptions = "";

    @Option(names = "--env-a", paramLabel = "NAME=VALUE", description = "Set a variable for side A. Repeatable.")
    Map<String, String> variablesA = new LinkedHashMap<>();

    @Option(names = "--device-a", paramLabel = "WHICH", description = "Side A's device, in place of --device.")
    @Nullable
    String deviceA;

    @Option(names = "--kernel-a", paramLabel = "FILE", description = "Side A's programs, in place of --kernel.")
    List<Path> kernelsA = new ArrayList<>();

    @Option(
            names = "--build-options-a",
            paramLabel = "OPTIONS",
            description = "Side A's options, in place of --build-options.")
    @Nullable
    String buildOptionsA;

    @Option(names = "--env-b", paramLabel = "NAME=VALUE", description = "Set a variable for side B. Repeatable.")
    Map<String, String> variablesB = new LinkedHashMap<>();

    @Option(names = "--device-b", paramLabel = "WHICH", description = "Side B's device, in place of --device.")
    @Nullable
    String deviceB;

    @Option(names = "--kernel-b", paramLabel = "FILE", description = "Side B's programs, in place of --kernel.")
    List<Path> kernelsB = new ArrayList<>();

    @Option(
            names = "--build-options-b",
            paramLabel = "OPTIONS",
            description = "Side B's options, in place of --build-options.")
    @Nullable
    String buildOptionsB;

    boolean hasOwnPrograms() {
        return !kernels.isEmpty() || !kernelsA.isEmpty() || !kernelsB.isEmpty();
    }

    /** Returns side A and side B, with the programs that they have in common. */
    List<Choice> choices() {
        List<SourceProgram> ofA = programs("a", kernelsA, buildOptionsA);
        List<SourceProgram> found = programs("b", kernelsB, buildOptionsB);
        // Two single files are one program, whatever they are called.
        List<SourceProgram> ofB = ofA.size() == 1 && found.size() == 1
                ? List.of(new SourceProgram(
                        ofA.get(0).name(),
                        found.get(0).file(),
                        found.get(0).text(),
                        found.get(0).extraOptions()))
                : found;
        return List.of(
                new Choice(environment("A", variablesA), deviceA, shared("A", ofA, ofB)),
                new Choice(environment("B", variablesB), deviceB, shared("B", ofB, ofA)));
    }

    private List<SourceProgram> programs(String side, List<Path> own, @Nullable String ownOptions) {
        List<Path> paths = own.isEmpty() ? kernels : own;
        String options = requireNonNullElse(ownOptions, buildOptions);
        if (paths.isEmpty() && hasOwnPrograms()) {
            throw new UserError("only one side has programs; add --kernel-" + side + " or --kernel");
        }
        return paths.isEmpty()
                ? SourceProgram.bundled().stream()
                        .map(program -> new SourceProgram(program.name(), null, program.text(), options))
                        .toList()
                : SourceProgram.of(paths, options);
    }

    private static List<SourceProgram> shared(String side, List<SourceProgram> own, List<SourceProgram> others) {
        Set<String> names = others.stream().map(SourceProgram::name).collect(toSet());
        List<SourceProgram> shared =
                own.stream().filter(program -> names.contains(program.name())).toList();
        if (shared.isEmpty()) {
            throw new UserError(
                    "the sides have no program of the same name; name one file for each, or folders with the same files");
        }
        own.stream()
                .filter(program -> !names.contains(program.name()))
                .forEach(program -> System.err.println("warning: only side " + side + " has "
                        + Text.printable(program.name()) + ", so it is left out"));
        return shared;
    }

    private static ChildEnvironment environment(String side, Map<String, String> variables) {
        for (String name : variables.keySet()) {
            if (name.isEmpty()) {
                throw new UserError("a variable of side " + side + " has no name; write NAME=VALUE");
            } else if (DriverCache.isSetBy(name)) {
                throw new UserError(
                        name
                                + " is set for each case, so that cold stays cold; choose the cache's state with -p driverCache");
            }
        }
        return new ChildEnvironment(side, variables);
    }

    /** A library path is how a side finds its driver. Other values follow the rule for every run. */
    private static String recordable(String name, String value) {
        return name.equals("LD_LIBRARY_PATH")
                ? value
                : DriverVariables.forRecord(Map.of(name, value)).getOrDefault(name, Redaction.HIDDEN);
    }

    /** Returns the command line without the values that must not be recorded. */
    static List<String> recordable(List<String> command) {
        Pattern assignment = Pattern.compile("(?s)(--env-[ab]=)?([^=]*)=(.*)");
        return IntStream.range(0, command.size())
                .mapToObj(index -> {
                    Matcher word = assignment.matcher(command.get(index));
                    return word.matches()
                                    && (word.group(1) != null
                                            || (index > 0
                                                    && command.get(index - 1).matches("--env-[ab]")))
                            ? requireNonNullElse(word.group(1), "") + word.group(2) + "="
                                    + recordable(word.group(2), word.group(3))
                            : command.get(index);
                })
                .toList();
    }
}
