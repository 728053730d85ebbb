package clgauge.stress.worker;

import clgauge.devices.FreeMemory;
import clgauge.opencl.DeviceInfo;
import clgauge.opencl.OpenClException;
import clgauge.opencl.Resources;
import clgauge.opencl.WorkSize;
import clgauge.stress.capacity.Layout;
import clgauge.stress.memory.RecentlyTouched;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Sees to it that a check reads the memory itself, and not what a cache has kept of it. */
final class CacheEvictor {
    /** Memory of this many times the caches' reach has enough that is far from any step to evict with. */
    private static final int REACHES_TO_EVICT_ITSELF = 8;

    private final long reach;
    private final RecentlyTouched recent;
    private final List<Allocation> objects;
    private final long total;
    private final @Nullable Allocation spare;

    /** Unless something {@code willBeChecked}, it takes no memory of its own. */
    CacheEvictor(SweepKernels kernels, Resources resources, List<Allocation> objects, boolean willBeChecked) {
        this.objects = objects;
        reach = RecentlyTouched.reach(kernels.device.limits());
        recent = new RecentlyTouched(reach);
        total = objects.stream().mapToLong(Allocation::bytes).sum();
        spare = !willBeChecked || total >= REACHES_TO_EVICT_ITSELF * reach ? null : spare(kernels, resources);
    }

    /** Returns null if there is no room, since the search for the limit must not fail for want of this buffer. */
    private @Nullable Allocation spare(SweepKernels kernels, Resources resources) {
        DeviceInfo.Limits limits = kernels.device.limits();
        if (reach > limits.maxAllocation() || (limits.sharesHostMemory() && total + reach > FreeMemory.usableBytes())) {
            return null;
        }
        try {
            Allocation buffer = resources.own(new BufferAllocation(kernels, objects.size(), reach));
            // Pages that were never written may all be one page, which would evict nothing.
            kernels.device.queue.launch(
                    LinkLoad.invertKernel(kernels.device).with(buffer.memory()),
                    WorkSize.of(reach / LinkLoad.BYTES_PER_ITEM));
            kernels.device.queue.finish();
            return buffer;
        } catch (OpenClException e) {
            if (e.isOutOfMemory()) {
                return null;
            }
            throw e;
        }
    }

    /** Returns whether there is memory enough to push a step's data out of the caches. */
    boolean isSure() {
        return spare != null || total >= 2 * reach;
    }

    void touched(Allocation object, long offset, long length) {
        recent.touch(object.number(), offset, length);
    }

    void beforeReading(Allocation object, long offset, long length) {
        if (!recent.mayBeCached(object.number(), offset, length)) {
            return;
        }
        if (spare != null) {
            spare.pull(0, reach);
        } else {
            long position = offset
                    + length / 2
                    + objects.stream()
                            .limit(object.number())
                            .mapToLong(Allocation::bytes)
                            .sum();
            long pulled = Math.min(reach, Layout.wholeMebibytes(total / 2));
            pull(Layout.wholeMebibytes((position + (total - pulled) / 2) % total), pulled);
        }
        recent.evicted();
    }

    /** Takes the objects as one ring. */
    private void pull(long position, long bytes) {
        long skip = position;
        long left = bytes;
        for (int index = 0; left > 0; index++) {
            Allocation object = objects.get(index % objects.size());
            long length = Math.min(left, object.bytes() - skip);
            if (length > 0) {
                object.pull(skip, length);
                left -= length;
            }
            skip = Math.max(0, skip - object.bytes());
        }
    }
}
