package clgauge.bench.transfer;

import clgauge.bench.Bounds;
import clgauge.bench.EventClock;
import clgauge.bench.MemoryNeed;
import clgauge.common.Sizes;
import clgauge.harness.worker.DeviceBenchmark;
import clgauge.harness.worker.Initializer;
import clgauge.model.Bound;
import clgauge.opencl.Buffer;
import clgauge.opencl.Event;
import clgauge.opencl.HostMemory;
import clgauge.opencl.Queue;
import clgauge.pattern.DataPattern;
import clgauge.pattern.worker.PatternFiller;
import java.time.Duration;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Holds a device buffer of known data, and host memory of the same size. That comes in chunks past 2 GiB, where Java's
 * buffers end.
 */
public abstract class Transfer extends DeviceBenchmark {
    /** Holds one piece of the host's side, and says where it lies in the buffer. */
    protected record Chunk(long offset, HostMemory memory) {}

    /** This stays a little below the end of Java's buffers, to leave room for page alignment. */
    private static final long LARGEST_UNCHUNKED = 2 * Sizes.GIB - Sizes.MIB;

    protected Buffer buffer;
    protected Chunk[] chunks;
    protected DataPattern pattern = DataPattern.random();

    private PatternFiller filler;

    protected abstract HostKind hostKind();

    /** Moves one chunk. */
    protected abstract void transfer(Queue on, Chunk chunk, @Nullable Event event);

    @Initializer
    protected final void open(long bytes) {
        // A card's driver backs a mapping with host memory of its own.
        int copies = hostKind() == HostKind.MAPPED && !context.device().limits().sharesHostMemory() ? 2 : 1;
        MemoryNeed.require(context.device(), threads, 1, PatternFiller.wholeBlocks(bytes), bytes * copies);
        notes.bytesPerOperation(bytes);
        buffer = resources.own(context.buffer(PatternFiller.wholeBlocks(bytes)));
        filler = resources.own(new PatternFiller(helpers.build(DataPattern.source())));
        long step = bytes > LARGEST_UNCHUNKED ? Sizes.GIB : bytes;
        chunks = LongStream.iterate(0, offset -> offset < bytes, offset -> offset + step)
                .mapToObj(offset -> new Chunk(offset, resources.own(hostKind().allocate(context, queue, (int)
                        Math.min(step, bytes - offset)))))
                .toArray(Chunk[]::new);
        if (chunks.length > 1) {
            notes.remark("in " + chunks.length + " chunks of up to " + Sizes.exact(step));
        }
    }

    @Override
    protected Bound bound() {
        return Bounds.ofTransfer(context.device(), hostKind() == HostKind.PINNED, buffer.bytes());
    }

    /** Has a kernel write new data, of which the driver can hold no copy on the host. */
    protected final void refill() {
        pattern = DataPattern.random();
        filler.fill(queue, buffer, pattern);
        queue.finish();
    }

    /** Does the operation that is timed. */
    protected void transferAll() {
        for (Chunk chunk : chunks) {
            transfer(queue, chunk, null);
        }
    }

    /** Events can slow a queue, so the device's time comes from a queue and a pass of their own. */
    @Override
    protected void passOnDeviceClock(Duration time) {
        try (Queue profiling = context.profilingQueue()) {
            beforeIteration();
            EventClock.measure(device(), notes, time, clock -> {
                beforeOperation();
                for (Chunk chunk : chunks) {
                    clock.time(event -> transfer(profiling, chunk, event));
                }
                afterOperation();
            });
            afterIteration();
        }
    }
}
