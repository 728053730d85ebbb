package clgauge.pattern;

import clgauge.common.Sizes;
import clgauge.opencl.Buffer;
import clgauge.opencl.Kernel;
import clgauge.opencl.Program;
import clgauge.opencl.Queue;
import clgauge.opencl.Resource;
import clgauge.opencl.WorkSize;

/** Writes a {@link DataPattern} with a kernel, so that the only copy of the data is the device's. */
public final class PatternFiller implements Resource {
    /** Buffers must be whole multiples of this: one work-item's share. */
    public static final int BLOCK = 64;

    /** No launch covers more, so that none runs long enough to trip a display's watchdog. */
    public static final long BYTES_PER_LAUNCH = 256 * Sizes.MIB;

    private final Kernel fill;
    private final long groupSize;

    /** Takes a program whose source includes {@link DataPattern#source}. */
    public PatternFiller(Program program) {
        fill = program.kernel("fill");
        groupSize = fill.groupSize();
    }

    public static long wholeBlocks(long bytes) {
        return Sizes.ceilDiv(bytes, BLOCK) * BLOCK;
    }

    /** Enqueues the launches and returns at once. */
    public void fill(Queue queue, Buffer buffer, DataPattern pattern) {
        for (long offset = 0; offset < buffer.bytes(); offset += BYTES_PER_LAUNCH) {
            long blocks = Math.min(BYTES_PER_LAUNCH, buffer.bytes() - offset) / BLOCK;
            queue.launch(
                    fill.with(buffer, pattern.key(), offset / BLOCK, blocks), WorkSize.inGroups(blocks, groupSize));
        }
    }

    @Override
    public void close() {
        fill.close();
    }
}
