package clgauge.cli;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import clgauge.common.Redaction;
import clgauge.common.UserError;
import clgauge.devices.ChildEnvironment;
import clgauge.devices.DriverCache;
import clgauge.opencl.DriverVariables;
import clgauge.programs.ProgramSet;
import clgauge.programs.SourceProgram;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Holds the options that tell the two sides of {@code versus} apart. What a side is not given, it shares. */
final class SideOptions {
    /** Holds what one side was asked to be. {@code arguments} name its programs on the command line, and {@code unmatched} are those that the other side lacks. */
    record Choice(
            ChildEnvironment environment,
            @Nullable String device,
            ProgramSet set,
            List<String> arguments,
            List<String> unmatched) {
        List<SourceProgram> programs() {
            return set.programs();
        }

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

    @Mixin
    ProgramOptions shared = new ProgramOptions();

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
        return !shared.kernels.isEmpty() || !kernelsA.isEmpty() || !kernelsB.isEmpty();
    }

    /** Returns side A and side B, under A's names. Unless {@code whole}, each keeps only the programs that both have. */
    List<Choice> choices(boolean whole) {
        Choice a = choice("A", variablesA, deviceA, kernelsA, buildOptionsA);
        Choice b = choice("B", variablesB, deviceB, kernelsB, buildOptionsB);
        // Two single files are one program, whatever they are called.
        List<SourceProgram> ofB = a.programs().size() == 1 && b.programs().size() == 1
                ? List.of(b.programs().getFirst().named(a.programs().getFirst().name()))
                : b.programs();
        return List.of(
                matched(a, a.set().name(), a.programs(), ofB, whole),
                matched(b, a.set().name(), ofB, a.programs(), whole));
    }

    private Choice choice(
            String side,
            Map<String, String> variables,
            @Nullable String device,
            List<Path> own,
            @Nullable String ownOptions) {
        List<Path> paths = own.isEmpty() ? shared.kernels : own;
        String options = requireNonNullElse(ownOptions, shared.buildOptions);
        if (paths.isEmpty() && hasOwnPrograms()) {
            throw new UserError(
                    "only one side has programs; add --kernel-" + side.toLowerCase(Locale.ROOT) + " or --kernel");
        }
        return new Choice(
                environment(side, variables),
                device,
                paths.isEmpty()
                        ? new ProgramSet("bundled", SourceProgram.bundled(options), List.of()).only(shared.only)
                        : shared.read(paths, options),
                shared.arguments(paths, options),
                List.of());
    }

    private static Choice matched(
            Choice side, String setName, List<SourceProgram> own, List<SourceProgram> others, boolean whole) {
        Set<String> names = others.stream().map(SourceProgram::name).collect(toSet());
        List<SourceProgram> common =
                own.stream().filter(program -> names.contains(program.name())).toList();
        if (common.isEmpty()) {
            throw new UserError(
                    "the sides have no program of the same name; name one file for each, or folders with the same files");
        }
        return new Choice(
                side.environment(),
                side.device(),
                new ProgramSet(setName, whole ? own : common, side.set().leftOut()),
                side.arguments(),
                own.stream()
                        .map(SourceProgram::name)
                        .filter(name -> !names.contains(name))
                        .toList());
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
