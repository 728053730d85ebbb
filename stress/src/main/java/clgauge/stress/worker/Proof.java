package clgauge.stress.worker;

import clgauge.common.Sizes;
import clgauge.opencl.HostMemory;
import clgauge.opencl.Resources;
import clgauge.pattern.DataPattern;
import clgauge.pattern.worker.PatternFiller;
import clgauge.stress.capacity.Layout;
import clgauge.stress.memory.Content;
import clgauge.stress.memory.RandomData;
import clgauge.stress.settings.StressSettings;
import clgauge.stress.settings.StressTest;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Holds all the objects of one attempt together, and has a kernel check every bit of them in both states. */
final class Proof {
    final Sweeper sweeper;
    final BlockRegion memory;
    final CacheEvictor evictor;
    final SweepKernels kernels;

    private final StressDevice device;
    private final StressSettings settings;
    private final Findings findings;
    private final Consumer<String> progress;
    private final List<Allocation> objects = new ArrayList<>();
    private final HostTraffic host;
    private final @Nullable HostMemory pinned;

    Proof(
            StressDevice device,
            Resources resources,
            StressTest test,
            StressSettings settings,
            long bytes,
            Findings findings,
            Consumer<String> progress) {
        this.device = device;
        this.settings = settings;
        this.findings = findings;
        this.progress = progress;
        // The staging memory is small beside the memory under test, since it competes with it.
        int stagingBytes = (int) Math.max(Sizes.MIB, Math.min(64 * Sizes.MIB, Layout.wholeMebibytes(bytes / 512)));
        host = new HostTraffic(device.queue, test.blocking);
        kernels = resources.own(new SweepKernels(
                device, test.kind.isImage() || !settings.burnIn().isZero() ? stagingBytes : PatternFiller.BLOCK));
        pinned = settings.fill() == StressSettings.Fill.HOST
                ? resources.own(HostMemory.pinned(device.context, device.queue, stagingBytes))
                : null;
        for (long size : Layout.objectSizes(test.kind, device.limits(), bytes)) {
            objects.add(resources.own(Allocation.of(kernels, test.kind, objects.size(), size)));
        }
        if (settings.executes()) {
            // Creating an object commits nothing. This does, so a refusal comes before any time goes into filling.
            TouchAll.run(device, objects, DataPattern::new, false);
        }
        evictor = new CacheEvictor(kernels, resources, objects, settings.verifies());
        sweeper = new Sweeper(kernels, objects, evictor, findings, progress);
        memory = BlockRegion.covering(sweeper, objects);
    }

    void run(long key) {
        if (!settings.fills()) {
            return;
        }
        Content content = Content.of(new RandomData(), key, 0);
        if (pinned == null) {
            memory.sweepUp(content);
        } else {
            for (Allocation object : objects) {
                host.fill(object, onHost(content, object.number()), pinned, progress);
                evictor.touched(object, 0, object.bytes());
            }
            memory.assume(content);
        }
        if (settings.executes()) {
            memory.sweepUp(content.inverse());
            memory.check();
        }
        // Bad memory would fail the transfers too, and they would take the blame.
        if (findings.maps().isEmpty()) {
            testTransfers(content, Content.of(new RandomData(), ~key, 0));
        }
    }

    /** The host reads what the device wrote, and the device what the host wrote. */
    private void testTransfers(Content fromDevice, Content fromHost) {
        for (Allocation object : objects) {
            for (HostTraffic.Window window : HostTraffic.windows(object)) {
                sweeper.sweep(Step.writing(object, window.offset(), window.length(), fromDevice), 1);
                host.exchange(object, window, onHost(fromDevice, object.number()), onHost(fromHost, object.number()));
                if (settings.executes()) {
                    sweeper.sweep(Step.checking(object, window.offset(), window.length(), fromHost), 0);
                }
            }
        }
        if (settings.executes()) {
            TouchAll.run(device, objects, object -> onHost(fromHost, object), true);
        }
        memory.assume(null);
    }

    private static DataPattern onHost(Content randomData, int object) {
        return new DataPattern(randomData.key() + randomData.origin(object));
    }
}
