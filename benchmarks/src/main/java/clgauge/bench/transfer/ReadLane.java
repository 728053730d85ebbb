package clgauge.bench.transfer;

import clgauge.opencl.Event;
import clgauge.opencl.Queue;
import clgauge.opencl.Resources;
import clgauge.pattern.DataPattern;
import org.jspecify.annotations.Nullable;

/** Leads from a device to the host. */
final class ReadLane extends Lane {
    private static final String WHAT = "the buffer as read";

    private final SpotCheck spot = new SpotCheck();
    private DataPattern pattern = DataPattern.random();

    ReadLane(Port port, HostKind host, long bytes, Resources owner) {
        super(port, host, bytes, owner);
    }

    @Override
    void move(Queue on, Chunk chunk, boolean blocking, @Nullable Event event) {
        on.read(buffer, chunk.offset(), chunk.memory(), blocking, event);
    }

    void renewSource() {
        pattern = fillBuffer();
    }

    @Override
    void poison() {
        renewSource();
        for (Chunk chunk : chunks) {
            pattern.poison(chunk.memory().bytes(), chunk.offset());
        }
    }

    @Override
    void poisonSpot() {
        if (spot.next(buffer.bytes())) {
            for (Chunk chunk : chunks) {
                int at = spot.position(chunk.memory().size());
                chunk.memory().bytes().put(at, (byte) ~pattern.byteAt(chunk.offset() + at));
            }
        }
    }

    @Override
    void verifySpot() {
        if (spot.isDue()) {
            for (Chunk chunk : chunks) {
                pattern.verifyByte(
                        chunk.memory().bytes(),
                        chunk.offset(),
                        spot.position(chunk.memory().size()),
                        WHAT);
            }
        }
    }

    @Override
    void verify() {
        for (Chunk chunk : chunks) {
            pattern.verify(chunk.memory().bytes(), chunk.offset(), WHAT);
        }
    }
}
