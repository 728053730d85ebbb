package clgauge.cli;

import clgauge.common.ExitStatus;
import clgauge.common.Sizes;
import clgauge.common.Text;
import clgauge.common.UserError;
import clgauge.devices.DeviceLock;
import clgauge.devices.DriverCache;
import clgauge.opencl.DeviceInfo;
import clgauge.opencl.cache.CacheEntry;
import clgauge.opencl.cache.CacheException;
import clgauge.opencl.cache.CacheFolder;
import clgauge.programs.ProgramSet;
import clgauge.programs.SourceProgram;
import clgauge.programs.worker.BuildIntoCache;
import clgauge.report.page.Quantities;
import clgauge.report.page.Table;
import clgauge.startup.CacheFiller;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "cache", description = "Keep program binaries on disk: build SET, list, or clear.")
final class CacheCommand extends BaseCommand {

    enum Action {
        BUILD,
        LIST,
        CLEAR
    }

    @Parameters(
            index = "0",
            paramLabel = "build|list|clear",
            description =
                    "build prints hit or miss for each program and device; clear removes only the cache's own files.")
    Action action = Action.LIST;

    @Parameters(index = "1..*", paramLabel = "SET", description = "The programs to build, as for --kernel.")
    List<String> paths = new ArrayList<>();

    @Option(
            names = "--dir",
            paramLabel = "DIR",
            description = "The cache's folder. Default: clgauge in the user's cache folder.")
    @Nullable
    Path directory;

    @Option(
            names = "--limit",
            paramLabel = "SIZE",
            description = "Keep the folder within this size from now on, such as 500MiB. Default: 2GiB.")
    @Nullable
    String limit;

    @Option(
            names = "--jobs",
            paramLabel = "N",
            description = "How many programs to build at once. Default: one for each processor, as memory allows.")
    @Nullable
    Integer jobs;

    @Mixin
    ProgramOptions programs = new ProgramOptions();

    @Mixin
    DeviceOptions devices = new DeviceOptions();

    @Override
    ExitStatus run() {
        programs.takeFirst(paths);
        if (programs.kernels.isEmpty() == (action == Action.BUILD)) {
            throw new UserError(
                    action == Action.BUILD
                            ? "cache build needs a FILE, a folder or a manifest"
                            : "only cache build takes a FILE; --dir names the cache's folder");
        }
        JobsOption.requireInRange(jobs);
        Long bytes = limit == null ? null : Sizes.parse(limit);
        ProgramSet set = action == Action.BUILD ? programs.read().orElseThrow() : null;
        try {
            CacheFolder folder = directory != null && set == null
                    ? CacheFolder.existing(directory)
                    : CacheFolder.open(
                            directory != null ? directory : CacheFolder.usual(),
                            warning -> System.err.println("warning: " + warning));
            if (bytes != null) {
                folder.limitTo(bytes);
            }
            if (set != null) {
                return build(set, folder);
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

    private ExitStatus build(ProgramSet set, CacheFolder folder) {
        set.notes().forEach(note -> System.err.println(Text.printable(note)));
        ExitStatus status = ExitStatus.OK;
        for (DeviceInfo device : devices.select(devices.discover())) {
            devices.announce(device);
            try (DeviceLock lock = DeviceOptions.lock(device)) {
                status = status.orWorse(build(set.programs(), folder, device));
            }
        }
        return status;
    }

    private ExitStatus build(List<SourceProgram> all, CacheFolder folder, DeviceInfo device) {
        long start = System.nanoTime();
        int workers = Math.min(all.size(), jobs != null ? jobs : CacheFiller.mostAtOnce(all.size()));
        List<BuildIntoCache.Answer> answers = new ArrayList<>();
        // The longest texts go first, so that no worker is left with one at the end.
        new CacheFiller(
                        device,
                        folder.path(),
                        DriverCache.WARM.environment(),
                        devices.timeoutOr(CacheFiller.USUAL_DEADLINE))
                .fill(
                        all.stream()
                                .sorted(Comparator.comparingInt(
                                        program -> -program.text().length()))
                                .map(program -> new BuildIntoCache(program, true))
                                .toList(),
                        workers,
                        () -> CacheFiller.NO_END,
                        (program, answer) -> {
                            answers.add(answer);
                            if (answer.status() == ExitStatus.OK) {
                                System.out.println(Text.printable((answer.hit() ? "hit" : "miss") + " on "
                                        + device.position() + " " + device.name() + ": " + program.name()
                                        + times(answer) + ": " + answer.account()));
                            } else {
                                System.err.println(
                                        Text.printable("error: " + program.name() + ": " + answer.account()));
                            }
                        });
        if (all.size() > 1) {
            System.err.println(Text.count(all.size(), "program") + " in " + Text.figure(Text.secondsSince(start))
                    + " s, " + workers + " at a time: "
                    + answers.stream().filter(BuildIntoCache.Answer::hit).count() + " from the cache, "
                    + answers.stream()
                            .filter(answer -> !answer.saving().isZero())
                            .count() + " saved, "
                    + answers.stream()
                            .filter(answer -> answer.status() != ExitStatus.OK)
                            .count() + " failed");
        }
        ExitStatus worst =
                answers.stream().map(BuildIntoCache.Answer::status).reduce(ExitStatus.OK, ExitStatus::orWorse);
        return worst != ExitStatus.OK
                ? worst
                : verdict(
                        false,
                        answers.stream().anyMatch(answer -> !answer.building().isZero()));
    }

    private static String times(BuildIntoCache.Answer answer) {
        Function<Duration, String> shown = time -> Quantities.of((double) time.toNanos() / 1e3, "us");
        return answer.building().isZero()
                ? ""
                : " in " + shown.apply(answer.building())
                        + (answer.saving().isZero() ? "" : " and " + shown.apply(answer.saving()) + " to save");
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
        return table.isEmpty()
                ? folder.path() + " holds no entries, and may hold " + Sizes.rounded(folder.limit()) + "\n"
                : "In " + folder.path() + ", which may hold " + Sizes.rounded(folder.limit()) + ":\n" + table.text();
    }
}
