package clgauge.bench.transfer;

import clgauge.opencl.Event;
import clgauge.opencl.Queue;
import clgauge.opencl.Resources;
import clgauge.pattern.DataPattern;
import org.jspecify.annotations.Nullable;

/** Leads from the host to a device. */
final class WriteLane extends Lane {
    private final DataPattern sent = DataPattern.random();
    private final DestinationCheck destination;

    WriteLane(Port port, HostKind host, long bytes, Resources owner) {
        super(port, host, bytes, owner);
        destination = new DestinationCheck(queue, buffer, bytes);
        for (Chunk chunk : chunks) {
            sent.fill(chunk.memory().bytes(), chunk.offset());
        }
    }

    @Override
    void move(Queue on, Chunk chunk, boolean blocking, @Nullable Event event) {
        on.write(buffer, chunk.offset(), chunk.memory(), blocking, event);
    }

    @Override
    void poison() {
        fillBuffer();
    }

    @Override
    void poisonSpot() {
        destination.poisonSpot(sent);
    }

    @Override
    void verifySpot() {
        destination.verifySpot(sent);
    }

    @Override
    void verify() {
        destination.verify(sent);
    }
}
