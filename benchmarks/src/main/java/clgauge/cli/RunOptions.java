package clgauge.cli;

import static java.util.Objects.requireNonNullElse;

import clgauge.analysis.compare.Criteria;
import clgauge.common.ExitStatus;
import clgauge.common.Text;
import clgauge.devices.DeviceLock;
import clgauge.devices.Inventory;
import clgauge.devices.PciLink;
import clgauge.devices.ThisMachine;
import clgauge.model.Declaration;
import clgauge.model.Host;
import clgauge.model.Run;
import clgauge.model.RunKind;
import clgauge.opencl.DeviceInfo;
import clgauge.process.Background;
import clgauge.report.compare.CompareReport;
import clgauge.store.OutputFolder;
import clgauge.store.RunFolder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of the commands that use a device and write a run's folder, and the steps that those commands share. */
final class RunOptions {
    /** What there is to do on a device with a given identity, and whether it is a second look at a night's suspects. */
    record Work<T>(Function<String, List<T>> byDevice, boolean recheck) {
        static <T> Work<T> everywhere(List<T> items) {
            return new Work<>(_ -> items, false);
        }
    }

    /** Holds the part of {@code run.json} that is the same for every device. */
    record Plan(RunKind kind, List<String> command, Map<String, String> settings, List<Declaration> benchmarks) {}

    /** Holds the work of one device. {@code alone} says that no other device was chosen. */
    record Share<T>(Host host, DeviceInfo device, List<T> items, boolean alone) {}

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
        return inTurn(shares(inventory, work), plan, work, body);
    }

    <T> ExitStatus inTurn(
            List<Share<T>> shares, Plan plan, Work<T> work, BiFunction<RunFolder, List<T>, ExitStatus> body) {
        List<Path> folders = new ArrayList<>();
        ExitStatus status = ExitStatus.OK;
        for (Share<T> share : shares) {
            try (Claim claim = new Claim(share, plan, work.recheck())) {
                folders.add(claim.folder.path());
                status = status.orWorse(body.apply(claim.folder, share.items()));
            }
        }
        compare(folders, plan, work);
        return status;
    }

    /** Does the same with every device at the same time. All the locks are taken first, and in one order, so that two runs cannot wait for each other. */
    <T> ExitStatus onAllAtOnce(
            List<Share<T>> shares, Plan plan, Work<T> work, BiFunction<RunFolder, List<T>, ExitStatus> body) {
        List<Claim> claims = new ArrayList<>();
        List<CompletableFuture<ExitStatus>> running;
        try {
            shares.forEach(share -> claims.add(new Claim(share, plan, work.recheck())));
            running = IntStream.range(0, shares.size())
                    .mapToObj(index -> Background.supply(() -> body.apply(
                            claims.get(index).folder, shares.get(index).items())))
                    .toList();
            CompletableFuture.allOf(running.toArray(CompletableFuture<?>[]::new))
                    .join();
        } finally {
            claims.forEach(Claim::close);
        }
        compare(claims.stream().map(claim -> claim.folder.path()).toList(), plan, work);
        return running.stream().map(CompletableFuture::join).reduce(ExitStatus.OK, ExitStatus::orWorse);
    }

    /** Leaves out the devices that have nothing to do. */
    <T> List<Share<T>> shares(Inventory inventory, Work<T> work) {
        List<DeviceInfo> chosen = devices.select(inventory);
        Host host = ThisMachine.describe(machine);
        List<Share<T>> shares = new ArrayList<>();
        for (DeviceInfo device : chosen) {
            List<T> items = work.byDevice().apply(device.identity(host.machine()));
            if (items.isEmpty()) {
                System.err.println("Nothing is suspect on " + Text.printable(device.label()));
            } else {
                shares.add(new Share<>(host, device, items, chosen.size() == 1));
            }
        }
        return shares;
    }

    /** {@code variables} are added to this process's own for the run's children. */
    Run describe(Plan plan, boolean recheck, Host host, DeviceInfo device, Map<String, String> variables) {
        Map<String, String> environment = new HashMap<>(System.getenv());
        environment.putAll(variables);
        return new Run(
                Run.FORMAT_VERSION,
                Main.version(),
                plan.kind(),
                recheck,
                plan.command(),
                labels,
                RunFolder.now(),
                null,
                host,
                device.identity(host.machine()),
                device,
                PciLink.of(device),
                environment,
                plan.settings(),
                null,
                plan.benchmarks());
    }

    private void compare(List<Path> folders, Plan plan, Work<?> work) {
        if (folders.size() > 1 && plan.kind() != RunKind.CHECK && !work.recheck()) {
            System.out.println();
            CompareCommand.compare(
                    new ComparedRuns(folders, false),
                    Criteria.USUAL,
                    () -> out == null || Files.exists(out.resolve("comparison"))
                            ? OutputFolder.claimUnder(
                                    requireNonNullElse(out, Path.of("results")), "compare", CompareReport.FILE)
                            : OutputFolder.claim(out.resolve("comparison"), CompareReport.FILE));
        }
    }

    /** Holds one device's folder and lock. */
    private final class Claim implements AutoCloseable {
        final RunFolder folder;
        private final Thread farewell;
        private final DeviceLock lock;

        Claim(Share<?> share, Plan plan, boolean recheck) {
            DeviceInfo device = share.device();
            Path path = out != null && share.alone()
                    ? OutputFolder.claim(out, Run.FILE)
                    : OutputFolder.claimUnder(requireNonNullElse(out, Path.of("results")), device.name(), Run.FILE);
            devices.announce(device);
            folder = new RunFolder(path, describe(plan, recheck, share.host(), device, Map.of()));
            lock = DeviceOptions.lock(device);
            farewell = new Thread(() -> System.err.println("\nInterrupted. What had finished is in " + path));
            Runtime.getRuntime().addShutdownHook(farewell);
        }

        @Override
        public void close() {
            lock.close();
            Runtime.getRuntime().removeShutdownHook(farewell);
        }
    }
}
