package clgauge.startup;

import static java.util.Objects.requireNonNullElse;

import clgauge.common.Sizes;
import clgauge.common.Text;
import clgauge.console.Progress;
import clgauge.devices.ChildEnvironment;
import clgauge.devices.DriverCache;
import clgauge.harness.CaseSamples;
import clgauge.opencl.DeviceInfo;
import clgauge.opencl.cache.CacheFolder;
import clgauge.process.Child;
import clgauge.process.JobFailure;
import clgauge.programs.SourceProgram;
import clgauge.startup.records.Start;
import clgauge.startup.worker.StartJob;
import clgauge.startup.worker.Timeline;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Runs starts of one set on one device, each in a fresh process, with driver caches that no one else has used. */
final class Starter {
    /**
     * Says what came of one process.
     *
     * @param timeline is null if the process died
     * @param ended lists the programs that failed, or that the device cannot take
     * @param death is why the process died, if no one program is to blame
     */
    record Attempt(
            @Nullable Timeline timeline,
            List<StartJob.Ended> ended,
            @Nullable JobFailure death) {}

    private final DeviceInfo device;
    private final ChildEnvironment side;
    private final Duration deadline;
    private final Progress progress;
    private final Path binaries;
    private ChildEnvironment sourceCaches;
    private ChildEnvironment binaryCaches;
    private int salt;

    Starter(DeviceInfo device, ChildEnvironment side, Duration deadline, Progress progress) {
        this.device = device;
        this.side = side;
        this.deadline = deadline;
        this.progress = progress;
        binaries = side.folder().resolve("binaries");
        sourceCaches = side;
        binaryCaches = side;
    }

    /** Its workers find the programs in the driver's cache, where the last start from source left them. */
    CacheFiller filler() {
        CacheFolder.open(binaries, System.err::println).limitTo(1000 * Sizes.GIB);
        return new CacheFiller(device, binaries, sourceCaches.with(DriverCache.WARM), deadline);
    }

    Attempt run(
            Start start,
            List<SourceProgram> programs,
            List<SourceProgram> unsaved,
            Map<String, String> expected,
            int threads,
            Duration allowed) {
        if (start.hasEmptyDriverCache() && start.loadsBinaries()) {
            binaryCaches = side.withEmptyCaches("loading");
        } else if (start.hasEmptyDriverCache()) {
            sourceCaches = side.withEmptyCaches("building");
            salt = ThreadLocalRandom.current().nextInt(1 << 20, 1 << 30);
        }
        List<StartJob.Ended> ended = new ArrayList<>();
        AtomicReference<@Nullable String> inHand = new AtomicReference<>();
        try (Child child =
                new Child((start.loadsBinaries() ? binaryCaches : sourceCaches).with(DriverCache.WARM), List.of())) {
            StartJob job = new StartJob(
                    device,
                    programs,
                    unsaved,
                    expected,
                    threads,
                    allowed,
                    start.loadsBinaries() ? binaries.toString() : null,
                    salt,
                    Instant.now());
            return new Attempt(
                    child.call(job, deadline, update -> {
                        switch (update) {
                            case StartJob.Begun begun -> {
                                inHand.set(begun.program());
                                progress.detail("    " + Text.printable(requireNonNullElse(begun.program(), "")));
                            }
                            case StartJob.Ended end -> ended.add(end);
                        }
                    }),
                    ended,
                    null);
        } catch (JobFailure failure) {
            String culprit = threads > 1 ? null : inHand.get();
            if (culprit != null) {
                ended.add(new StartJob.Ended(culprit, CaseSamples.statusOf(failure), failure.detail()));
            }
            return new Attempt(null, ended, culprit == null ? failure : null);
        }
    }
}
