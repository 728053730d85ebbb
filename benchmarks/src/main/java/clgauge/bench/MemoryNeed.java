package clgauge.bench;

import clgauge.common.Sizes;
import clgauge.devices.FreeMemory;
import clgauge.harness.worker.Skip;
import clgauge.opencl.DeviceInfo;

/** Skips a case that would not fit, before it takes any memory. */
public final class MemoryNeed {
    private MemoryNeed() {}

    /**
     * Requires room for {@code buffers} device buffers of {@code bytes} each, and {@code hostBytes} beside them, in
     * each thread.
     */
    public static void require(DeviceInfo device, int threads, int buffers, long bytes, long hostBytes) {
        DeviceInfo.Limits limits = device.limits();
        long onDevice = bytes * buffers * threads;
        long onHost = hostBytes * threads + (limits.sharesHostMemory() ? onDevice : 0);
        long usable = FreeMemory.usableBytes();
        // A tenth of the device's memory, and of Java's, is left for whatever else needs it.
        if (bytes > limits.maxAllocation()) {
            throw new Skip("the device allows at most " + Sizes.rounded(limits.maxAllocation()) + " in one buffer");
        } else if (onDevice > limits.globalMemory() * 0.9) {
            throw new Skip("it needs " + Sizes.rounded(onDevice) + ", and the device has "
                    + Sizes.rounded(limits.globalMemory()) + " in all");
        } else if (onHost > usable) {
            throw new Skip("it needs " + Sizes.rounded(onHost) + " of host memory, and " + Sizes.rounded(usable)
                    + " can be spared");
        } else if (hostBytes * threads > Runtime.getRuntime().maxMemory() * 0.9) {
            throw new Skip("it needs more than the "
                    + Sizes.rounded(Runtime.getRuntime().maxMemory()) + " that -Xmx allows");
        }
    }

    /** Returns the bytes of a working set, which the kernels reach in whole KiB and with 32-bit positions. */
    public static long workingSet(DeviceInfo device, int threads, String size) {
        long bytes = Sizes.parse(size);
        if (bytes % Sizes.KIB != 0 || bytes > 16 * Sizes.GIB) {
            throw new Skip("a working set must be whole KiB, and at most 16GiB");
        }
        require(device, threads, 1, bytes, 0);
        return bytes;
    }
}
