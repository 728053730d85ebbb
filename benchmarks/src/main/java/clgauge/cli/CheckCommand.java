package clgauge.cli;

import clgauge.check.CheckRun;
import clgauge.check.worker.CheckOptions;
import clgauge.check.worker.CheckSource;
import clgauge.common.ExitStatus;
import clgauge.common.Text;
import clgauge.common.UserError;
import clgauge.model.Check;
import clgauge.model.RunKind;
import clgauge.opencl.DeviceInfo;
import clgauge.report.check.CheckReport;
import clgauge.store.RunFolder;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "check",
        description = "Prove that the driver gives right answers: built-in checks, or piglit's program tests.")
final class CheckCommand extends BaseCommand {
    /** This bounds one build or test, so it can allow for a slow one and still let a hang cost little. */
    private static final Duration USUAL_DEADLINE = Duration.ofMinutes(2);

    @Parameters(
            paramLabel = "FILE|DIR",
            description = ".cl and .program_test files, or folders of them. Default: the built-in checks.")
    List<Path> paths = new ArrayList<>();

    @Option(
            names = "--via-binary",
            description = "Run each program's tests again from its reloaded binary, and require the same verdicts.")
    boolean viaBinary;

    @Option(
            names = "--like-piglit",
            description =
                    "Accept any number where a test expects NaN or infinity, as piglit's tester does. Some of its files rely on that.")
    boolean likePiglit;

    @Option(
            names = "--only",
            paramLabel = "TEXT",
            description = "Run only the files or built-in checks whose name holds this.")
    String only = "";

    @Option(
            names = "--jobs",
            paramLabel = "N",
            description = "How many workers. Default: one for each processor, as memory allows.")
    @Nullable
    Integer jobs;

    @Mixin
    RunOptions runOptions = new RunOptions();

    @Override
    ExitStatus run() {
        List<CheckSource> sources = (paths.isEmpty() ? CheckSource.builtIn() : CheckSource.of(paths))
                .stream().filter(source -> source.name().contains(only)).toList();
        if (sources.isEmpty()) {
            throw new UserError("no check has '" + only + "' in its name; leave --only out to see them all");
        }
        JobsOption.requireInRange(jobs);
        return runOptions.onEachDevice(
                runOptions.devices.discover(),
                new RunOptions.Plan(RunKind.CHECK, arguments(), Map.of(), List.of()),
                RunOptions.Work.everywhere(sources),
                this::check);
    }

    private ExitStatus check(RunFolder run, List<CheckSource> sources) {
        DeviceInfo device = run.device();
        System.out.println(Text.printable("Platform: " + device.platform().name() + ", "
                + device.platform().version() + "\nDevice:   " + device.name() + ", " + device.version()
                + "\nDriver:   " + device.driverVersion() + ", " + device.languageVersion() + "\n"));
        List<Check> checks = new CheckRun(run, sources, rows -> System.out.print(CheckReport.lines(rows)))
                .execute(
                        jobs != null ? jobs : CheckRun.usualJobs(device.limits()),
                        new CheckOptions(viaBinary, likePiglit),
                        runOptions.devices.timeoutOr(USUAL_DEADLINE));
        publish(new CheckReport(run.finish(null), checks), run.path());
        return verdict(
                checks.stream().anyMatch(check -> check.status().isFinding()),
                checks.stream().anyMatch(check -> check.status() == Check.Status.PASS));
    }
}
