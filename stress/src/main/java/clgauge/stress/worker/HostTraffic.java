package clgauge.stress.worker;

import clgauge.common.Sizes;
import clgauge.opencl.HostMemory;
import clgauge.opencl.Queue;
import clgauge.pattern.DataPattern;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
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

    /** Sends the whole object through {@code staging}, which holds as much as is sent at once. */
    void fill(Allocation object, DataPattern pattern, HostMemory staging, Consumer<String> progress) {
        for (long at = 0; at < object.bytes(); at += staging.size()) {
            long start = at;
            HostMemory part = staging.slice(0, (int) Math.min(staging.size(), object.bytes() - at));
            // One core computes the pattern more slowly than the link carries it.
            IntStream.range(0, part.size() / WINDOW)
                    .parallel()
                    .forEach(i -> pattern.fill(part.slice(i * WINDOW, WINDOW).bytes(), start + (long) i * WINDOW));
            object.write(at, part, blocking);
            queue.finish();
            progress.accept("sending object " + object.number() + ", " + 100 * at / object.bytes() + "%");
        }
    }

    record Window(long offset, int length) {}

    /** Returns both ends of an object, and both sides of each 4 GiB boundary, where 32-bit offsets wrap. */
    static List<Window> windows(Allocation object) {
        List<Window> windows = new ArrayList<>(List.of(new Window(0, WINDOW)));
        for (long boundary = BOUNDARY; boundary < object.bytes(); boundary += BOUNDARY) {
            windows.add(new Window(boundary - WINDOW, 2 * WINDOW));
        }
        windows.add(new Window(object.bytes() - WINDOW, WINDOW));
        return windows;
    }

    /** Reads what the device wrote there, then writes other data and reads that. */
    void exchange(Allocation object, Window window, DataPattern held, DataPattern next) {
        String name = "object " + object.number();
        expect(object, held, name, window.offset(), window.length());
        send(object, next, window.offset(), window.length());
        expect(object, next, name, window.offset(), window.length());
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
