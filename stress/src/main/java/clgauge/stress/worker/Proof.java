package clgauge.stress.worker;

import clgauge.common.Sizes;
import clgauge.opencl.Buffer;
import clgauge.opencl.HostMemory;
import clgauge.opencl.Resources;
import clgauge.pattern.DataPattern;
import clgauge.pattern.worker.PatternFiller;
import clgauge.stress.capacity.Layout;
import clgauge.stress.settings.StressSettings;
import clgauge.stress.settings.StressTest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Holds all the objects of one attempt together, fills them, and has a kernel check every word. */
final class Proof {
    private interface Step {
        void enqueue(long offset, long length);
    }

    private static final Duration BRIEF_STEP = Duration.ofMillis(50);
    private static final int OBJECT_SHIFT = 44;

    private final StressDevice device;

    private final StressSettings settings;
    private final Consumer<String> progress;
    private final List<Allocation> objects = new ArrayList<>();
    private final HostTraffic host;
    private final Checker checker;
    private final Buffer staging;
    private final @Nullable HostMemory pinned;

    Proof(
            StressDevice device,
            Resources resources,
            StressTest test,
            StressSettings settings,
            long bytes,
            Consumer<String> progress) {
        this.device = device;

        this.settings = settings;
        this.progress = progress;
        // Small beside the memory under test, since it competes with it.
        int stagingBytes = (int) Math.max(Sizes.MIB, Math.min(64 * Sizes.MIB, Layout.wholeMebibytes(bytes / 512)));
        host = new HostTraffic(device.queue, test.blocking);
        checker = resources.own(new Checker(device));
        staging = resources.own(device.context.buffer(test.kind.isImage() ? stagingBytes : PatternFiller.BLOCK));
        pinned = settings.fill() == StressSettings.Fill.HOST
                ? resources.own(HostMemory.pinned(device.context, device.queue, stagingBytes))
                : null;
        for (long size : Layout.objectSizes(test.kind, device.limits(), bytes)) {
            objects.add(resources.own(Allocation.of(device, test.kind, size)));
        }
        if (settings.executes()) {
            // Creating an object commits nothing. This does, so a refusal comes before any time goes into filling.
            TouchAll.run(device, objects, DataPattern::new, false);
        }
    }

    /** Every word gets a value that no other word has, in any object. */
    void pass(long key) {
        IntFunction<DataPattern> patternOf = object -> new DataPattern(key + ((long) object << OBJECT_SHIFT));
        if (settings.fills()) {
            for (int i = 0; i < objects.size(); i++) {
                Allocation object = objects.get(i);
                DataPattern pattern = patternOf.apply(i);
                inSteps("filling", i, (offset, length) -> {
                    if (pinned == null) {
                        object.fill(pattern, offset, length, staging);
                    } else {
                        host.fill(object, pattern, offset, length, pinned);
                    }
                });
            }
            for (int i = 0; i < objects.size(); i++) {
                host.testWindows(objects.get(i), patternOf.apply(i), "object " + i);
            }
        }
        if (settings.verifies()) {
            TouchAll.run(device, objects, patternOf, true);
            for (int i = 0; i < objects.size(); i++) {
                Allocation object = objects.get(i);
                DataPattern pattern = patternOf.apply(i);
                inSteps("checking", i, (offset, length) -> object.check(checker, pattern, offset, length, staging));
                checker.requireClean("object " + i, pattern);
            }
        }
    }

    /** Steps grow only while they are brief, so that on no device does one trip a watchdog or look like a hang. */
    private void inSteps(String doing, int object, Step step) {
        long bytes = objects.get(object).bytes();
        long stepBytes = Sizes.MIB;
        for (long offset = 0; offset < bytes; ) {
            long length = Math.min(stepBytes, bytes - offset);
            long start = System.nanoTime();
            step.enqueue(offset, length);
            device.queue.finish();
            offset += length;
            if (System.nanoTime() - start < BRIEF_STEP.toNanos()) {
                stepBytes = Math.min(2 * stepBytes, Sizes.GIB);
            }
            progress.accept(doing + " object " + object + " of " + objects.size() + ", " + 100 * offset / bytes + "%");
        }
    }
}
