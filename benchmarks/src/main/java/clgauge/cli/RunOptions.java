package clgauge.cli;

import static java.util.Objects.requireNonNullElse;

import clgauge.analysis.compare.Criteria;
import clgauge.common.ExitStatus;
import clgauge.common.Text;
import clgauge.devices.DeviceChoice;
import clgauge.devices.DeviceLock;
import clgauge.devices.Inventory;
import clgauge.devices.PciLink;
import clgauge.devices.ThisMachine;
import clgauge.model.Declaration;
import clgauge.model.Host;
import clgauge.model.Run;
import clgauge.model.RunKind;
import clgauge.opencl.DeviceInfo;
import clgauge.report.compare.CompareReport;
import clgauge.store.OutputFolder;
import clgauge.store.RunFolder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of the commands that use a device and write a run's folder, and the steps that those commands share. */
final class RunOptions {
    /** What there is to do on a device with a given identity, and whether it is a second look at a night's suspects. */
    record Work<T>(Function<String, List<T>> byDevice, boolean recheck) {
        static <T> Work<T> everywhere(List<T> items) {
            return new Work<>(identity -> items, false);
        }
    }

    /** Holds the part of {@code run.json} that is the same for every device. */
    record Plan(RunKind kind, List<String> command, Map<String, String> settings, List<Declaration> benchmarks) {}

    @Mixin
    DeviceOptions devices = new DeviceOptions();

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "The folder to write, new or empty. Default: results/<UTC time>-<device>.")
    @Nullable
    Path out;

    @Option(names = "--label", paramLabel = "KEY=VALUE", description = "Record a commit or a note. Repeatable.")
    Map<String, String> labels = new LinkedHashMap<>();

    @Option(
            names = "--machine",
            paramLabel = "NAME",
            description = "This machine's name in histories. Default: its host name.")
    @Nullable
    String machine;

    /** Gives each chosen device in turn a folder and the lock, and has {@code body} do its share of the work. */
    <T> ExitStatus onEachDevice(
            Inventory inventory, Plan plan, Work<T> work, BiFunction<RunFolder, List<T>, ExitStatus> body) {
        List<DeviceInfo> chosen = devices.select(inventory);
        Host host = ThisMachine.describe(machine);
        ExitStatus status = ExitStatus.OK;
        List<Path> folders = new ArrayList<>();
        for (DeviceInfo device : chosen) {
            List<T> share = work.byDevice().apply(DeviceChoice.identity(device, host.machine()));
            if (share.isEmpty()) {
                System.err.println("Nothing is suspect on " + Text.printable(device.label()));
                continue;
            }
            Path folder = out != null && chosen.size() == 1
                    ? OutputFolder.claim(out, Run.FILE)
                    : OutputFolder.claimUnder(requireNonNullElse(out, Path.of("results")), device.name(), Run.FILE);
            folders.add(folder);
            devices.announce(device);
            Thread farewell = new Thread(() -> System.err.println("\nInterrupted. What had finished is in " + folder));
            Runtime.getRuntime().addShutdownHook(farewell);
            RunFolder run = new RunFolder(
                    folder,
                    new Run(
                            Run.FORMAT_VERSION,
                            Main.version(),
                            plan.kind(),
                            work.recheck(),
                            plan.command(),
                            labels,
                            RunFolder.now(),
                            null,
                            host,
                            DeviceChoice.identity(device, host.machine()),
                            device,
                            PciLink.of(device),
                            System.getenv(),
                            plan.settings(),
                            null,
                            plan.benchmarks()));
            try (DeviceLock lock = DeviceOptions.lock(device)) {
                status = status.orWorse(body.apply(run, share));
            } finally {
                Runtime.getRuntime().removeShutdownHook(farewell);
            }
        }
        if (folders.size() > 1 && plan.kind() != RunKind.CHECK && !work.recheck()) {
            System.out.println();
            CompareCommand.compare(
                    folders,
                    Criteria.USUAL,
                    () -> out == null || Files.exists(out.resolve("comparison"))
                            ? OutputFolder.claimUnder(
                                    requireNonNullElse(out, Path.of("results")), "compare", CompareReport.FILE)
                            : OutputFolder.claim(out.resolve("comparison"), CompareReport.FILE));
        }
        return status;
    }
}
