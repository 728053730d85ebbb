package clgauge.harness.plan;

import static java.util.Objects.requireNonNullElse;

import clgauge.common.Redaction;
import clgauge.common.Text;
import clgauge.common.UserError;
import clgauge.model.Series;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.ProfilerException;
import org.openjdk.jmh.profile.ProfilerFactory;
import org.openjdk.jmh.results.format.ResultFormatType;
import org.openjdk.jmh.runner.Defaults;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.ProfilerConfig;
import org.openjdk.jmh.util.Utils;

/** Holds the part of the command line that is JMH's, and checks it before anything is measured. */
public final class JmhArguments {
    private static final List<String> SELECTS_OR_WRITES = List.of("-p", "-e", "-bm", "-t", "-o", "-rf", "-rff");

    private final List<String> words;
    private final CommandLineOptions options;

    public JmhArguments(List<String> words) {
        this.words = words;
        try {
            options = new CommandLineOptions(words.toArray(String[]::new));
            for (ProfilerConfig profiler : options.getProfilers()) {
                ProfilerFactory.getProfilerOrException(profiler);
            }
        } catch (ProfilerException e) {
            throw new UserError(
                    e.getCause() instanceof ClassNotFoundException unknown
                            ? "there is no profiler '" + unknown.getMessage() + "'; -lprof lists them"
                            : Text.firstLine(Text.message(e)));
        } catch (CommandLineOptionException | IllegalStateException e) {
            String cause = Text.firstLine(Text.message(e))
                    .replaceFirst("No enum constant [\\w.]*\\.(\\w+)\\.(.*)", "'$2' is not a $1");
            throw new UserError(cause + "; -h lists the options and their values");
        }
        if (!options.getWarmupIncludes().isEmpty()
                || options.getWarmupMode().orElse(Defaults.WARMUP_MODE).isBulk()) {
            throw new UserError(
                    "bulk warm-up (-wm, -wmb) would warm the driver for cases that must be cold; leave it out");
        } else if (options.getMeasurementBatchSize().orElse(1)
                                * options.getWarmupBatchSize().orElse(1)
                        > 1
                && !Set.copyOf(options.getBenchModes()).equals(Set.of(Mode.SingleShotTime))) {
            throw new UserError(
                    "batches (-bs, -wbs) need -bm ss: in other modes JMH rounds the count of operations or skips their checks");
        } else if (options.getProfilers().stream()
                        .map(ProfilerConfig::getKlass)
                        .distinct()
                        .count()
                < options.getProfilers().size()) {
            throw new UserError("a profiler is given twice; give each -prof once");
        }
    }

    public CommandLineOptions options() {
        return options;
    }

    /** Returns the file that {@code -rf} or {@code -rff} asks for. */
    public static Optional<Path> resultFile(Options options) {
        return options.getResult().hasValue() || options.getResultFormat().hasValue()
                ? Optional.of(Path.of(options.getResult()
                        .orElse(Defaults.RESULT_FILE_PREFIX + "." + Text.word(resultFormat(options)))))
                : Optional.empty();
    }

    public static ResultFormatType resultFormat(Options options) {
        return options.getResultFormat().orElse(Defaults.RESULT_FORMAT);
    }

    /** Finds an unwritable file or a JVM that won't start now, not after the first fork. */
    public void requireUsable(@Nullable Path runFolder) {
        Stream.concat(
                        resultFile(options).stream(),
                        Stream.ofNullable(options.getOutput().orElse(null)).map(Path::of))
                .forEach(file -> {
                    Path folder =
                            requireNonNullElse(file.toAbsolutePath().normalize().getParent(), file);
                    boolean willExist = runFolder != null
                            && folder.equals(runFolder.toAbsolutePath().normalize());
                    if (Files.isDirectory(file)
                            || !(willExist || (Files.isDirectory(folder) && Files.isWritable(folder)))) {
                        throw new UserError(
                                "cannot write " + file + ": name a file in a folder that exists and is writable");
                    }
                });
        List<String> command = new ArrayList<>(List.of(options.getJvm().orElse(Utils.getCurrentJvm())));
        Stream.of(options.getJvmArgsPrepend(), options.getJvmArgs(), options.getJvmArgsAppend())
                .forEach(given -> command.addAll(given.orElse(List.of())));
        if (command.size() > 1 || options.getJvm().hasValue()) {
            command.add("-version");
            Collection<String> errors = Utils.tryWith(command.toArray(String[]::new));
            if (!errors.isEmpty()) {
                throw new UserError("a fork cannot start with these -jvm or -jvmArgs options: "
                        + Text.firstLine(Redaction.withoutValuesOf(
                                command.subList(1, command.size()), String.join("\n", errors))));
            }
        }
    }

    /** Returns the arguments that run one case alone, with the same settings. */
    public List<String> repeating(Series series) {
        List<String> arguments = new ArrayList<>(List.of(series.benchmark() + "$"));
        series.params().forEach((name, value) -> arguments.addAll(List.of("-p", name + "=" + value)));
        if (!options.getBenchModes().isEmpty()) {
            arguments.addAll(List.of("-bm", series.mode()));
        }
        if (series.threads() > 1) {
            arguments.addAll(List.of("-t", Integer.toString(series.threads())));
        }
        for (int i = 0; i < words.size(); i++) {
            String word = words.get(i);
            if (word.startsWith("-")) {
                List<String> option =
                        word.contains("=") || i + 1 == words.size() ? List.of(word) : List.of(word, words.get(++i));
                if (!SELECTS_OR_WRITES.contains(word.replaceFirst("=.*", ""))) {
                    arguments.addAll(option);
                }
            }
        }
        return arguments;
    }

    /** Finds the names given to {@code -p}, since JMH has no way to list them, and ignores one that it doesn't know. */
    Set<String> parameterNames() {
        Set<String> names = new LinkedHashSet<>();
        Matcher given = Pattern.compile("(?:^|\0)--?p[\0=]?([^=\0]*)=")
                .matcher(String.join("\0", words).replaceAll("(^|\0)--?prof[\0=][^\0]*", ""));
        while (given.find()) {
            names.add(given.group(1));
        }
        return names;
    }
}
