package clgauge.cli;

import clgauge.common.ExitStatus;
import clgauge.model.RunKind;
import clgauge.process.Child;
import clgauge.stress.StressRun;
import clgauge.stress.records.StressOutcome;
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
            description = "Burn in: each test holds its memory this long, with fresh patterns. As 30s, 10m or 2h.")
    @Nullable
    String duration;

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
                        target == null || target.endsWith("%") ? target : target + "%",
                        randomize ? "randomize" : null,
                        doNotForceFill ? "do_not_force_fill" : null,
                        doNotExecute ? "do_not_execute" : null)
                .filter(Objects::nonNull)
                .map(String::valueOf)
                .forEach(given::word);
        given.fillFrom(fill);
        Optional.ofNullable(require).ifPresent(given::require);
        Optional.ofNullable(duration).ifPresent(given::burnInFor);
        Optional.ofNullable(seed).ifPresent(given::useSeed);

        return given.settings();
    }

    @Override
    ExitStatus run() {
        StressSettings settings = settings();
        // The child that finds the devices becomes the worker: starting a GPU's driver takes longer than the test.
        try (Child worker = StressRun.newWorker()) {
            return runOptions.onEachDevice(
                    runOptions.devices.discover(worker),
                    new RunOptions.Plan(RunKind.STRESS, arguments(), settings.describe(), List.of()),
                    recheck.among(settings.tests(), settings::series),
                    (run, tests) -> {
                        System.out.println(StressReport.opening(run.device().limits(), settings.seed()));
                        StressOutcome outcome;
                        try (worker) {
                            outcome = new StressRun(run, settings, worker, runOptions.devices.timeout()).execute(tests);
                        }
                        publish(new StressReport(run.finish(null), outcome), run.path());
                        return ExitStatus.findingIf(outcome.hasFinding());
                    });
        }
    }
}
