package clgauge.stress.capacity;

import clgauge.common.Sizes;
import clgauge.opencl.DeviceInfo;
import clgauge.stress.settings.StressTest;
import java.util.List;
import java.util.stream.LongStream;

/** How a total is cut into objects that the device allows. All sizes are whole MiB. */
public final class Layout {
    public static final int PIXEL_BYTES = 16;

    private Layout() {}

    /** A power of two, so that every MiB is a whole number of rows. */
    public static long imageWidth(DeviceInfo.Limits limits) {
        return Long.highestOneBit(Math.min(limits.imageWidth(), Sizes.MIB / PIXEL_BYTES));
    }

    public static long largestObject(StressTest.Kind kind, DeviceInfo.Limits limits) {
        long largestImage = imageWidth(limits) * limits.imageHeight() * PIXEL_BYTES;
        return wholeMebibytes(
                !kind.isImage() ? limits.maxAllocation() : Math.min(limits.maxAllocation(), largestImage));
    }

    public static List<Long> objectSizes(StressTest.Kind kind, DeviceInfo.Limits limits, long total) {
        long largest = largestObject(kind, limits);
        return LongStream.iterate(total, left -> left > 0, left -> left - largest)
                .map(left -> Math.min(left, largest))
                .boxed()
                .toList();
    }

    public static long wholeMebibytes(long bytes) {
        return bytes / Sizes.MIB * Sizes.MIB;
    }
}
