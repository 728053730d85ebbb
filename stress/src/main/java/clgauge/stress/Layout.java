package clgauge.stress;

import clgauge.common.Sizes;
import clgauge.opencl.DeviceInfo;
import java.util.List;
import java.util.stream.LongStream;

/** How a total is cut into objects that the device allows. All sizes are whole MiB. */
final class Layout {
    static final int PIXEL_BYTES = 16;

    private Layout() {}

    /** A power of two, so that every MiB is a whole number of rows. */
    static long imageWidth(DeviceInfo.Limits limits) {
        return Long.highestOneBit(Math.min(limits.imageWidth(), Sizes.MIB / PIXEL_BYTES));
    }

    static long largestObject(StressTest.Kind kind, DeviceInfo.Limits limits) {
        long largestImage = imageWidth(limits) * limits.imageHeight() * PIXEL_BYTES;
        return wholeMebibytes(
                kind == StressTest.Kind.BUFFER
                        ? limits.maxAllocation()
                        : Math.min(limits.maxAllocation(), largestImage));
    }

    static List<Long> objectSizes(StressTest.Kind kind, DeviceInfo.Limits limits, long total) {
        long largest = largestObject(kind, limits);
        return LongStream.iterate(total, left -> left > 0, left -> left - largest)
                .map(left -> Math.min(left, largest))
                .boxed()
                .toList();
    }

    static long wholeMebibytes(long bytes) {
        return bytes / Sizes.MIB * Sizes.MIB;
    }
}
