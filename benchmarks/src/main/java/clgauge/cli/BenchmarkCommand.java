package clgauge.cli;

import static java.util.stream.Collectors.toSet;

import clgauge.common.AtomicFile;
import clgauge.common.Durations;
import clgauge.common.ExitStatus;
import clgauge.common.Text;
import clgauge.harness.Harness;
import clgauge.harness.Sampling;
import clgauge.harness.declare.Suite;
import clgauge.harness.plan.JmhArguments;
import clgauge.harness.plan.PlannedCase;
import clgauge.harness.plan.Planner;
import clgauge.model.Conditions;
import clgauge.model.Figure;
import clgauge.model.Run;
import clgauge.model.RunKind;
import clgauge.programs.ProgramSet;
import clgauge.programs.SourceProgram;
import clgauge.report.benchmark.BenchmarkReport;
import clgauge.store.RunFolder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.VerboseMode;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "clgauge",
        customSynopsis = {"clgauge [REGEX...] [JMH options] [options]", "       clgauge COMMAND [options]"},
        description = {
            "Measure an OpenCL device, and write CSV files, charts and a report.",
            "Without a package's launcher, write 'java -jar benchmarks.jar' for 'clgauge'.%n"
        },
        commandListHeading = "%nCommands (each has --help):%n",
        subcommands = {
            DevicesCommand.class,
            StartupCommand.class,
            StressCommand.class,
            CheckCommand.class,
            CacheCommand.class,
            CompareCommand.class,
            VersusCommand.class,
            HistoryCommand.class,
            ReportCommand.class
        })
final class BenchmarkCommand extends BaseCommand {
    @Parameters(
            paramLabel = "REGEX, JMH options",
            description =
                    "Benchmarks to run, and JMH's own options: -l and -lp list, -p sets a parameter, -f forks, -i -r -wi -w iterations. -h lists them all.")
    List<String> jmhWords = new ArrayList<>();

    @Option(names = "--suite", paramLabel = "NAME", description = "quick, standard (the default) or full.")
    Suite suite = Suite.STANDARD;

    @Mixin
    PrecisionOption precision = new PrecisionOption();

    @Option(
            names = "--budget",
            paramLabel = "TIME",
            description =
                    "Stop sampling after this long, such as 30s or 5m. Default: 11s for quick, 85s for standard, 10m for full.")
    @Nullable
    String budget;

    @Mixin
    ProgramOptions programOptions = new ProgramOptions();

    @Option(names = "--dry-run", description = "List the cases that would run.")
    boolean dryRun;

    @Mixin
    RunOptions runOptions = new RunOptions();

    @Mixin
    RecheckOption recheck = new RecheckOption();

    @Option(names = "--version", order = 97, description = "Show the version.")
    boolean version;

    @Override
    ExitStatus run() {
        JmhArguments jmh = new JmhArguments(jmhWords);
        Optional<ProgramSet> set = programOptions.read();
        List<SourceProgram> own = set.map(ProgramSet::programs).orElse(List.of());
        Planner planner = new Planner(jmh, own.stream().map(SourceProgram::name).toList());
        if (answersQuestion(jmh.options(), planner)) {
            return ExitStatus.OK;
        }
        List<PlannedCase> cases = planner.plan(suite);
        Sampling sampling = Sampling.choose(
                jmh.options(), suite, precision.fraction(), budget == null ? null : Durations.parse(budget));
        set.ifPresent(named -> named.notes().forEach(note -> System.err.println(Text.printable(note))));
        if (own.size() > 1 && jmh.options().getIncludes().isEmpty()) {
            System.err.println("That is " + Text.count(cases.size(), "case")
                    + ". For one answer on the whole set, and much sooner, put 'startup' before --kernel.");
        }
        if (dryRun) {
            cases.forEach(planned -> System.out.println(planned.series().label()));
            return ExitStatus.OK;
        }
        jmh.requireUsable(runOptions.out);
        List<SourceProgram> programs = own.isEmpty() ? SourceProgram.bundled("") : own;
        return runOptions.onEachDevice(
                runOptions.devices.discover(),
                plan(arguments(), suite, sampling, cases, programs),
                recheck.among(cases, PlannedCase::series),
                (run, wanted) -> measure(run, jmh, sampling, wanted, programs));
    }

    private boolean answersQuestion(CommandLineOptions options, Planner planner) {
        if (version) {
            System.out.println("clgauge " + Main.version());
        } else if (options.shouldHelp()) {
            spec.commandLine().usage(System.out);
            System.out.println("\nJMH's options (-f gives classical forks in place of rounds):");
            try {
                options.showHelp();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        } else if (options.shouldList() || options.shouldListWithParams()) {
            System.out.print(planner.listing(options.shouldListWithParams()));
        } else if (options.shouldListProfilers()) {
            options.listProfilers();
        } else if (options.shouldListResultFormats()) {
            options.listResultFormats();
        } else {
            return false;
        }
        return true;
    }

    private ExitStatus measure(
            RunFolder run, JmhArguments jmh, Sampling sampling, List<PlannedCase> cases, List<SourceProgram> programs) {
        Options options = jmh.options();
        List<Figure> results;
        Conditions conditions;
        try (Harness harness = new Harness(run, jmh, cases, programs, sampling, runOptions.devices.timeout())) {
            results = harness.measure();
            conditions = harness.conditions();
            if (options.getOutput().hasValue()) {
                AtomicFile.write(Path.of(options.getOutput().get()), harness.jmhText());
            } else if (!options.getProfilers().isEmpty()
                    || options.verbosity().orElse(VerboseMode.SILENT) != VerboseMode.SILENT) {
                System.out.println(harness.jmhText());
            }
        }
        publish(
                new BenchmarkReport(
                        run.finish(conditions), results, options.getTimeUnit().orElse(null)),
                run.path());
        return verdict(results);
    }

    static RunOptions.Plan plan(
            List<String> command,
            Suite suite,
            Sampling sampling,
            List<PlannedCase> cases,
            List<SourceProgram> programs) {
        Map<String, String> settings = new TreeMap<>(Map.of("suite", Text.word(suite)));
        settings.putAll(sampling.settings());
        Set<String> planned = cases.stream().map(PlannedCase::program).collect(toSet());
        programs.stream()
                .filter(program -> planned.contains(program.name()))
                .forEach(program -> settings.put(Run.sourceSetting(program.name()), program.fingerprint()));
        return new RunOptions.Plan(
                RunKind.BENCHMARKS,
                command,
                settings,
                cases.stream().map(PlannedCase::declaration).distinct().toList());
    }
}
