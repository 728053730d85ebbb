package clgauge.pattern.worker;

import clgauge.common.Sizes;
import clgauge.opencl.Buffer;
import clgauge.opencl.Kernel;
import clgauge.opencl.Program;
import clgauge.opencl.Queue;
import clgauge.opencl.Resource;
import clgauge.opencl.WorkSize;
import clgauge.pattern.DataPattern;

/** Writes a {@link DataPattern} with a kernel, so that the only copy of the data is the device's. */
public final class PatternFiller implements Resource {
    /** Buffers must be whole multiples of this: one work-item's share. */
    public static final int BLOCK = 64;

    /** So that no launch runs long enough to trip a display's watchdog. */
    private static final long BYTES_PER_LAUNCH = 256 * Sizes.MIB;

    private final Kernel fill;

    /** Takes a program whose source includes {@link DataPattern#source}. */
    public PatternFiller(Program program) {
        fill = program.kernel("fill");
    }

    public static long wholeBlocks(long bytes) {
        return Math.ceilDiv(bytes, BLOCK) * BLOCK;
    }

    /** Enqueues the launches and returns at once. */
    public void fill(Queue queue, Buffer buffer, DataPattern pattern) {
        for (long offset = 0; offset < buffer.bytes(); offset += BYTES_PER_LAUNCH) {
            fill(queue, buffer, pattern, offset, Math.min(BYTES_PER_LAUNCH, buffer.bytes() - offset));
        }
    }

    /** Enqueues one launch, for a range of whole blocks. */
    private void fill(Queue queue, Buffer buffer, DataPattern pattern, long offset, long bytes) {
        long blocks = bytes / BLOCK;
        queue.launch(
                fill.with(buffer, pattern.key(), offset / BLOCK, blocks), WorkSize.inGroups(blocks, fill.groupSize()));
    }

    @Override
    public void close() {
        fill.close();
    }
}
