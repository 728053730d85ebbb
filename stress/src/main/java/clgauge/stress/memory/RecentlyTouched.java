package clgauge.stress.memory;

import clgauge.common.Sizes;
import clgauge.opencl.DeviceInfo;
import clgauge.stress.capacity.Layout;
import java.util.ArrayDeque;
import java.util.Deque;

/** Remembers which memory may still be in a cache, because too little else has been touched since it was. */
public final class RecentlyTouched {
    private record Touch(int object, long offset, long length) {}

    /** This allows for caches of up to 256 MiB and up to a 128th of the memory, twice over. */
    private static final long LARGEST_REACH = 512 * Sizes.MIB;

    private static final int MEMORY_PER_REACH = 64;

    private final long reach;
    private final Deque<Touch> touches = new ArrayDeque<>();
    private long bytes;
    private boolean overlapping;

    public RecentlyTouched(long reach) {
        this.reach = reach;
    }

    /** Returns how much must be read to push all else out of a device's caches. Cards often report only their first level. */
    public static long reach(DeviceInfo.Limits limits) {
        return Layout.wholeMebibytes(Sizes.MIB
                - 1
                + Math.max(
                        2 * limits.globalCache(), Math.min(LARGEST_REACH, limits.globalMemory() / MEMORY_PER_REACH)));
    }

    public boolean mayBeCached(int object, long offset, long length) {
        return touches.stream()
                .anyMatch(touch -> touch.object() == object
                        && touch.offset() < offset + length
                        && offset < touch.offset() + touch.length());
    }

    public void touch(int object, long offset, long length) {
        // Touching the same memory again pushes nothing out, so then nothing is forgotten until the next eviction.
        overlapping |= mayBeCached(object, offset, length);
        touches.add(new Touch(object, offset, length));
        bytes += length;
        while (!overlapping && bytes - touches.getFirst().length() >= reach) {
            bytes -= touches.removeFirst().length();
        }
    }

    /** Call this once the caches have been filled with something else. */
    public void evicted() {
        touches.clear();
        bytes = 0;
        overlapping = false;
    }
}
