package clgauge.cli;

import static java.util.Objects.requireNonNullElse;

import clgauge.common.Durations;
import clgauge.common.ExitStatus;
import clgauge.common.Text;
import clgauge.common.UserError;
import clgauge.devices.ChildEnvironment;
import clgauge.devices.Inventory;
import clgauge.harness.Sampling;
import clgauge.model.Figure;
import clgauge.model.Run;
import clgauge.model.RunKind;
import clgauge.process.Background;
import clgauge.process.QuietCompiler;
import clgauge.programs.ProgramSet;
import clgauge.startup.CacheFiller;
import clgauge.startup.SetRun;
import clgauge.startup.SetSampling;
import clgauge.startup.records.SetSeries;
import clgauge.startup.report.StartupReport;
import clgauge.store.RunFolder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "startup", description = "Say where an application's OpenCL start-up goes, and what would shorten it.")
final class StartupCommand extends BaseCommand {
    @Parameters(paramLabel = "SET", description = "The application's programs, as for --kernel.")
    List<String> paths = new ArrayList<>();

    @Mixin
    ProgramOptions programs = new ProgramOptions();

    @Option(
            names = "--budget",
            paramLabel = "TIME",
            description =
                    "Get binaries and take further samples for this long. Default: under three times the first start's builds, and at least 10s.")
    @Nullable
    String budget;

    @Mixin
    PrecisionOption precision = new PrecisionOption();

    @Option(names = "--dry-run", description = "List the programs with their options, and the files that are left out.")
    boolean dryRun;

    @Mixin
    RunOptions runOptions = new RunOptions();

    @Override
    ExitStatus run() {
        programs.takeFirst(paths);
        if (programs.kernels.isEmpty()) {
            throw new UserError(
                    "startup needs a SET: a file, a folder, a .clset manifest, or the intercept layer's dump");
        }
        Duration allowed = budget == null ? null : Durations.parse(budget);
        double narrowEnough = requireNonNullElse(precision.fraction(), Sampling.USUAL_PRECISION);
        ProgramSet set = programs.read().orElseThrow();
        if (dryRun) {
            set.programs()
                    .forEach(program -> System.out.println(
                            Text.printable((program.name() + "  " + program.extraOptions()).strip())));
            set.leftOut()
                    .forEach(file -> System.err.println(Text.printable("left out: " + file.name() + " ("
                            + Text.word(file.reason()).replace('_', ' ') + ")")));
            return ExitStatus.OK;
        }
        CompletableFuture<Void> quiet = Background.run(QuietCompiler::engage);
        CompletableFuture<Map<String, String>> hashing = Background.supply(() -> SetRun.settings(set));
        Inventory inventory = runOptions.devices.discover();
        Map<String, String> settings = hashing.join();
        settings.put(Run.PRECISION_SETTING, Text.significant(100 * narrowEnough, 4) + "%");
        quiet.join();
        return runOptions.onEachDevice(
                inventory,
                new RunOptions.Plan(RunKind.STARTUP, arguments(), settings, SetSeries.declarations()),
                RunOptions.Work.everywhere(List.of(set)),
                (run, sets) -> measure(run, set, narrowEnough, allowed));
    }

    private ExitStatus measure(RunFolder folder, ProgramSet set, double narrowEnough, @Nullable Duration allowed) {
        long start = System.nanoTime();
        List<Figure> results;
        Run finished;
        try (SetRun run = new SetRun(
                folder,
                set,
                programs.arguments(programs.kernels, programs.buildOptions),
                ChildEnvironment.PLAIN,
                runOptions.devices.timeoutOr(CacheFiller.USUAL_DEADLINE),
                narrowEnough)) {
            new SetSampling(run, narrowEnough, start).measure(allowed);
            results = run.save();
            finished = folder.finish(run.conditions());
        }
        publish(new StartupReport(finished, results), folder.path());
        return verdict(results);
    }
}
