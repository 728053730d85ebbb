package clgauge.stress.capacity;

import clgauge.common.Sizes;
import clgauge.common.Text;
import clgauge.opencl.DeviceInfo;
import clgauge.stress.settings.StressSettings;
import clgauge.stress.settings.StressTest;
import java.util.List;
import java.util.stream.Stream;

/**
 * The size that a test aims for.
 *
 * @param reported the device's figure that it starts from
 * @param lowerings why it is less than that
 */
public record Goal(long reported, long bytes, List<String> lowerings) {
    /** What the worker's JVM, its compiler and its staging memory may still take. */
    private static final long WORKER_BYTES = 256 * Sizes.MIB;

    public static Goal of(
            StressTest test,
            StressSettings settings,
            DeviceInfo.Limits limits,
            boolean takesHostMemory,
            long usableHostBytes) {
        boolean single = settings.mode() == StressSettings.Mode.SINGLE;
        long reported = single ? limits.maxAllocation() : limits.globalMemory();
        Goal goal = new Goal(reported, Layout.wholeMebibytes(reported), List.of());
        if (single) {
            goal = goal.atMost(
                    Layout.largestObject(test.kind, limits),
                    "an image has at most " + limits.imageWidth() + " x " + limits.imageHeight() + " pixels");
        }
        if (takesHostMemory) {
            goal = goal.atMost(
                    limits.globalMemory() / 2, "the device shares the host's memory, so half of it is the most");
        }
        goal = goal.atMost(
                Math.max(Sizes.MIB, (long) (goal.bytes * settings.targetPercent() / 100)),
                Text.significant(settings.targetPercent(), 9) + "% was asked for");
        // A card with memory of its own takes none of the host's, unless its driver spills: HostWatch stops that.
        long room = usableHostBytes - WORKER_BYTES;
        return takesHostMemory || room < 0
                ? goal.atMost(
                        Math.max(0, room), "the host or its container can spare only " + Sizes.rounded(usableHostBytes))
                : goal;
    }

    private Goal atMost(long limit, String why) {
        long lowered = Layout.wholeMebibytes(limit);
        return lowered >= bytes
                ? this
                : new Goal(
                        reported,
                        lowered,
                        Stream.concat(
                                        lowerings.stream(),
                                        Stream.of("target lowered to " + Sizes.mebibytes(lowered) + ": " + why))
                                .toList());
    }
}
