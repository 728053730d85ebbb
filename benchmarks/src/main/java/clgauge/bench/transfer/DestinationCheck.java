package clgauge.bench.transfer;

import clgauge.common.Sizes;
import clgauge.opencl.Buffer;
import clgauge.opencl.HostMemory;
import clgauge.opencl.Queue;
import clgauge.pattern.DataPattern;

/** Poisons and checks a device buffer that a transfer writes, through small transfers of another kind or size. */
final class DestinationCheck {
    /** The buffer is read back in pieces, so that the check needs little host memory. */
    private static final int WINDOW = (int) (8 * Sizes.MIB);

    private final Queue queue;
    private final Buffer buffer;
    private final long bytes;
    private final HostMemory window;
    private final HostMemory oneByte = HostMemory.pageable(1);
    private final SpotCheck spot = new SpotCheck();

    DestinationCheck(Queue queue, Buffer buffer, long bytes) {
        this.queue = queue;
        this.buffer = buffer;
        this.bytes = bytes;
        this.window = HostMemory.pageable((int) Math.min(WINDOW, bytes));
    }

    private long spotOffset() {
        return spot.position((int) Math.min(bytes, Integer.MAX_VALUE));
    }

    void poisonSpot(DataPattern expected) {
        if (spot.next(bytes)) {
            oneByte.bytes().put(0, (byte) ~expected.byteAt(spotOffset()));
            queue.write(buffer, spotOffset(), oneByte);
            queue.finish();
        }
    }

    void verifySpot(DataPattern expected) {
        if (spot.isDue()) {
            queue.read(buffer, spotOffset(), oneByte);
            expected.verifyByte(oneByte.bytes(), spotOffset(), 0, "the buffer as written");
        }
    }

    void verify(DataPattern expected) {
        for (long offset = 0; offset < bytes; offset += WINDOW) {
            HostMemory part = window.slice(0, (int) Math.min(WINDOW, bytes - offset));
            expected.poison(part.bytes(), offset);
            queue.read(buffer, offset, part);
            expected.verify(part.bytes(), offset, "the buffer as written");
        }
    }
}
