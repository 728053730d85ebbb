package clgauge.stress.worker;

import clgauge.common.Sizes;
import clgauge.opencl.HostMemory;
import clgauge.opencl.Queue;
import clgauge.pattern.DataPattern;
import java.util.stream.IntStream;

/** The transfers between the host and the objects under test, blocking or not as the test's name says. */
final class HostTraffic {
    /** Whole rows of any image. */
    private static final int WINDOW = (int) Sizes.MIB;

    private static final long BOUNDARY = 4 * Sizes.GIB;

    private final Queue queue;
    private final boolean blocking;
    private final HostMemory sent = HostMemory.pageable(2 * WINDOW);
    private final HostMemory received = HostMemory.pageable(2 * WINDOW);

    HostTraffic(Queue queue, boolean blocking) {
        this.queue = queue;
        this.blocking = blocking;
    }

    /** Sends part of the pattern through {@code staging}, which holds as much as is sent at once. */
    void fill(Allocation object, DataPattern pattern, long offset, long length, HostMemory staging) {
        for (long at = offset; at < offset + length; at += staging.size()) {
            long start = at;
            HostMemory part = staging.slice(0, (int) Math.min(staging.size(), offset + length - at));
            // One core computes the pattern more slowly than the link carries it.
            IntStream.range(0, part.size() / WINDOW)
                    .parallel()
                    .forEach(i -> pattern.fill(part.slice(i * WINDOW, WINDOW).bytes(), start + (long) i * WINDOW));
            object.write(at, part, blocking);
            queue.finish();
        }
    }

    /** Tests both ends of a filled object, and each 4 GiB boundary, where 32-bit offsets wrap. */
    void testWindows(Allocation object, DataPattern pattern, String name) {
        testWindow(object, pattern, name, 0, WINDOW);
        for (long boundary = BOUNDARY; boundary < object.bytes(); boundary += BOUNDARY) {
            testWindow(object, pattern, name, boundary - WINDOW, 2 * WINDOW);
        }
        testWindow(object, pattern, name, object.bytes() - WINDOW, WINDOW);
    }

    /** Reads the pattern, swaps in another and reads that, then puts the first back for the check kernel to find. */
    private void testWindow(Allocation object, DataPattern pattern, String name, long offset, int length) {
        DataPattern other = new DataPattern(~pattern.key());
        expect(object, pattern, name, offset, length);
        send(object, other, offset, length);
        expect(object, other, name, offset, length);
        send(object, pattern, offset, length);
        queue.finish();
    }

    private void send(Allocation object, DataPattern pattern, long offset, int length) {
        HostMemory window = sent.slice(0, length);
        pattern.fill(window.bytes(), offset);
        object.write(offset, window, blocking);
    }

    private void expect(Allocation object, DataPattern pattern, String name, long offset, int length) {
        HostMemory window = received.slice(0, length);
        pattern.poison(window.bytes(), offset);
        object.read(offset, window, blocking);
        if (!blocking) {
            queue.finish();
        }
        pattern.verify(window.bytes(), offset, name + " as the host read it");
    }
}
