package clgauge.cli;

import clgauge.common.ExitStatus;
import clgauge.common.Sizes;
import clgauge.common.Text;
import clgauge.common.UserError;
import clgauge.devices.DeviceLock;
import clgauge.devices.Inventory;
import clgauge.opencl.DeviceInfo;
import clgauge.opencl.cache.CacheEntry;
import clgauge.opencl.cache.CacheException;
import clgauge.opencl.cache.CacheFolder;
import clgauge.process.Child;
import clgauge.process.JobFailure;
import clgauge.programs.SourceProgram;
import clgauge.programs.worker.BuildIntoCache;
import clgauge.report.page.Table;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "cache", description = "Keep program binaries on disk: build FILE, list, or clear.")
final class CacheCommand extends BaseCommand {
    /** This only has to catch a hang, and a user's large program may be slow to build and test. */
    private static final Duration USUAL_DEADLINE = Duration.ofMinutes(10);

    enum Action {
        BUILD,
        LIST,
        CLEAR
    }

    @Parameters(
            index = "0",
            paramLabel = "build|list|clear",
            description = "build prints hit or miss for each device; clear removes only the cache's own files.")
    Action action = Action.LIST;

    @Parameters(index = "1", arity = "0..1", paramLabel = "FILE", description = "The program to build.")
    @Nullable
    Path file;

    @Option(
            names = "--dir",
            paramLabel = "DIR",
            description = "The cache's folder. Default: clgauge in the user's cache folder.")
    @Nullable
    Path directory;

    @Option(names = "--build-options", paramLabel = "OPTIONS", description = "Options for the OpenCL compiler.")
    String buildOptions = "";

    @Mixin
    DeviceOptions devices = new DeviceOptions();

    @Override
    ExitStatus run() {
        if ((file != null) != (action == Action.BUILD)) {
            throw new UserError(
                    file == null
                            ? "cache build needs a FILE"
                            : "only cache build takes a FILE; --dir names the cache's folder");
        }
        SourceProgram program = file == null
                ? null
                : SourceProgram.read(file.toAbsolutePath().normalize(), file.toString(), buildOptions);
        try {
            CacheFolder folder = directory != null && program == null
                    ? CacheFolder.existing(directory)
                    : CacheFolder.open(
                            directory != null ? directory : CacheFolder.usual(),
                            warning -> System.err.println("warning: " + warning));
            if (program != null) {
                return build(program, folder);
            }
            System.out.print(
                    action == Action.LIST
                            ? list(folder)
                            : "Removed " + Text.count(folder.clear(), "file") + " from " + folder.path() + "\n");
            return ExitStatus.OK;
        } catch (CacheException e) {
            throw new UserError(Text.message(e));
        }
    }

    private ExitStatus build(SourceProgram program, CacheFolder folder) {
        ExitStatus status = ExitStatus.OK;
        try (Child worker = Inventory.newChild()) {
            for (DeviceInfo device : devices.select(devices.discover(worker))) {
                devices.announce(device);
                BuildIntoCache.Answer answer;
                try (DeviceLock lock = DeviceOptions.lock(device)) {
                    answer = worker.call(
                            new BuildIntoCache(device, program, folder.path().toString()),
                            devices.timeoutOr(USUAL_DEADLINE));
                } catch (JobFailure failure) {
                    answer = new BuildIntoCache.Answer(ExitStatus.FINDING, failure.detail());
                }
                if (answer.status() == ExitStatus.OK) {
                    System.out.println(Text.printable(answer.line()));
                } else {
                    System.err.println(Text.printable("error: " + program.name() + ": " + answer.line()));
                }
                status = status.orWorse(answer.status());
            }
        }
        return status;
    }

    private static String list(CacheFolder folder) {
        Table table = new Table("program", "options", ">size", "device");
        folder.list().forEach(stored -> {
            CacheEntry entry = stored.entry();
            if (entry == null) {
                table.add(String.valueOf(stored.file().getFileName()), "", "", stored.problem());
            } else {
                table.add(
                        entry.slot().program(),
                        entry.slot().options(),
                        Sizes.rounded(entry.binary().length),
                        entry.slot().device());
            }
        });
        return table.isEmpty() ? folder.path() + " holds no entries\n" : "In " + folder.path() + ":\n" + table.text();
    }
}
