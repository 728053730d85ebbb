package clgauge.bench.transfer;

import clgauge.common.Sizes;
import clgauge.opencl.Buffer;
import clgauge.opencl.Event;
import clgauge.opencl.HostMemory;
import clgauge.opencl.Queue;
import clgauge.opencl.Resources;
import clgauge.pattern.DataPattern;
import clgauge.pattern.worker.PatternFiller;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Holds the two ends of a transfer, a device buffer and host memory of the same size, and knows how to poison and check its
 * destination. The host's end comes in chunks past 2 GiB, where Java's buffers end.
 */
abstract sealed class Lane permits ReadLane, WriteLane {
    /** Holds one piece of the host's end, and says where it lies in the buffer. */
    record Chunk(long offset, HostMemory memory) {}

    /** This stays a little below the end of Java's buffers, to leave room for page alignment. */
    private static final long LARGEST_UNCHUNKED = 2 * Sizes.GIB - Sizes.MIB;

    final Queue queue;
    final Buffer buffer;
    final Chunk[] chunks;
    private final Port port;

    Lane(Port port, HostKind host, long bytes, Resources owner) {
        queue = port.queue();
        this.port = port;

        buffer = owner.own(port.context().buffer(PatternFiller.wholeBlocks(bytes)));
        long step = bytes > LARGEST_UNCHUNKED ? Sizes.GIB : bytes;
        chunks = LongStream.iterate(0, offset -> offset < bytes, offset -> offset + step)
                .mapToObj(offset -> new Chunk(offset, owner.own(host.allocate(port.context(), port.queue(), (int)
                        Math.min(step, bytes - offset)))))
                .toArray(Chunk[]::new);
    }

    final DataPattern fillBuffer() {
        return port.fill(buffer);
    }

    abstract void move(Queue on, Chunk chunk, boolean blocking, @Nullable Event event);

    /** Sets the whole transfer going, and returns at once with the event of its end, which the caller closes. */
    final Event start() {
        Event end = new Event();
        for (int index = 0; index < chunks.length; index++) {
            move(queue, chunks[index], false, index == chunks.length - 1 ? end : null);
        }
        queue.flush();
        return end;
    }

    abstract void poison();

    abstract void poisonSpot();

    abstract void verifySpot();

    abstract void verify();
}
