package clgauge.cli;

import clgauge.common.ExitStatus;
import clgauge.common.Text;
import clgauge.devices.DeviceLock;
import clgauge.model.Run;
import clgauge.model.RunKind;
import clgauge.opencl.DeviceInfo;
import clgauge.process.Child;
import clgauge.store.RunFolder;
import clgauge.stress.StartingLine;
import clgauge.stress.StressRun;
import clgauge.stress.records.StressOutcome;
import clgauge.stress.records.StressResult;
import clgauge.stress.report.StressReport;
import clgauge.stress.settings.StressArguments;
import clgauge.stress.settings.StressSettings;
import clgauge.stress.settings.StressTest;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "stress", description = "Find how much memory can really be used, and prove that it is sound.")
final class StressCommand extends BaseCommand {
    @Parameters(
            paramLabel = "WORD",
            description =
                    "In any order: single or multiple; a number of repetitions; a target such as 75%%; randomize; do_not_force_fill; do_not_execute;"
                            + " and tests: buffer, image2d_read, image2d_write, each also with _non_blocking. Default: single, all six.")
    List<String> words = new ArrayList<>();

    @Option(names = "--test", paramLabel = "NAME", split = ",", description = "A test to run. Repeatable.")
    List<StressTest> tests = new ArrayList<>();

    @Option(
            names = "--mode",
            paramLabel = "MODE",
            description = "single: one object. multiple: as many as reach the target.")
    StressSettings.@Nullable Mode mode;

    @Option(names = "--repetitions", paramLabel = "N", description = "How often to run each test.")
    @Nullable
    Integer repetitions;

    @Option(names = "--target", paramLabel = "PERCENT", description = "Scale the target.")
    @Nullable
    String target;

    @Option(
            names = "--require",
            paramLabel = "PERCENT",
            description = "Fail below this share of the target. Default: an eighth.")
    @Nullable
    String require;

    @Option(
            names = "--fill",
            paramLabel = "SOURCE",
            description = "device (the default), or host, which sends every byte.")
    StressSettings.Fill fill = StressSettings.Fill.DEVICE;

    @Option(
            names = "--duration",
            paramLabel = "TIME",
            description =
                    "Burn in for this long, as 30s, 10m or 2h: memory patterns, arithmetic and transfers, all verified. Default test: multiple buffer.")
    @Nullable
    String duration;

    @Option(names = "--stop-on-error", description = "End at the first wrong word, instead of mapping all of them.")
    boolean stopOnError;

    @Option(names = "--randomize", description = "Use a random seed.")
    boolean randomize;

    @Option(names = "--seed", paramLabel = "N", description = "Replay the patterns of a printed seed.")
    @Nullable
    Long seed;

    @Option(names = "--do-not-force-fill", description = "Don't fill the memory. The result is unverified.")
    boolean doNotForceFill;

    @Option(names = "--do-not-execute", description = "Don't run the checking kernels. The result is unverified.")
    boolean doNotExecute;

    @Mixin
    RunOptions runOptions = new RunOptions();

    @Mixin
    RecheckOption recheck = new RecheckOption();

    private StressSettings settings() {
        StressArguments given = new StressArguments();
        words.forEach(given::word);
        // The options that have a word are that word.
        tests.forEach(test -> given.word(test.name()));
        Stream.of(
                        mode,
                        repetitions,
                        randomize ? "randomize" : null,
                        doNotForceFill ? "do_not_force_fill" : null,
                        doNotExecute ? "do_not_execute" : null)
                .filter(Objects::nonNull)
                .map(String::valueOf)
                .forEach(given::word);
        Optional.ofNullable(target).ifPresent(given::target);
        given.fillFrom(fill);
        given.stopOnError(stopOnError);
        Optional.ofNullable(require).ifPresent(given::require);
        Optional.ofNullable(duration).ifPresent(given::burnInFor);
        Optional.ofNullable(seed).ifPresent(given::useSeed);

        return given.settings();
    }

    @Override
    ExitStatus run() {
        StressSettings settings = settings();
        RunOptions.Plan plan = new RunOptions.Plan(RunKind.STRESS, arguments(), settings.describe(), List.of());
        RunOptions.Work<StressTest> work = recheck.among(settings.tests(), settings::series);
        // The child that finds the devices becomes the worker, since starting a GPU's driver takes longer than the
        // test.
        try (Child finder = StressRun.newWorker()) {
            List<RunOptions.Share<StressTest>> shares = runOptions.shares(runOptions.devices.discover(finder), work);
            if (settings.burnIn().isZero() || !areSeparateCards(shares)) {
                return runOptions.inTurn(
                        shares,
                        plan,
                        work,
                        (run, tests) -> stress(run, settings, tests, finder, new StartingLine(1), false));
            }
            finder.close();
            StartingLine line = new StartingLine(shares.size());
            return runOptions.onAllAtOnce(
                    shares,
                    plan,
                    work,
                    (run, tests) -> stress(run, settings, tests, StressRun.newWorker(), line, true));
        }
    }

    /** A processor would slow the cards' hosts, and one card under two drivers would compete with itself. */
    private static boolean areSeparateCards(List<RunOptions.Share<StressTest>> shares) {
        return shares.size() > 1
                && shares.stream()
                                .map(RunOptions.Share::device)
                                .filter(device -> device.type() != DeviceInfo.Type.CPU)
                                .map(DeviceLock::hardware)
                                .distinct()
                                .count()
                        == shares.size();
    }

    private ExitStatus stress(
            RunFolder run,
            StressSettings settings,
            List<StressTest> tests,
            Child worker,
            StartingLine line,
            boolean amongOthers) {
        String opening = StressReport.opening(run.device().limits(), settings.seed());
        StressOutcome outcome;
        try (worker) {
            System.out.print(amongOthers ? "" : opening + "\n");
            outcome = new StressRun(run, settings, worker, runOptions.devices.timeout(), line, amongOthers)
                    .execute(tests);
        } finally {
            line.leave();
        }
        Run finished = run.finish(null);
        // Each device's report must be printed in one piece.
        synchronized (this) {
            System.out.print(amongOthers ? "\n" + Text.printable(run.device().label()) + "\n" + opening + "\n" : "");
            publish(new StressReport(finished, outcome), run.path());
        }
        return verdict(
                outcome.hasFinding(),
                outcome.results().stream().anyMatch(result -> result.status() != StressResult.Status.SKIPPED));
    }
}
