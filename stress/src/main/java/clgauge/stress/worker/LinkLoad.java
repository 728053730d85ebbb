package clgauge.stress.worker;

import clgauge.common.Sizes;
import clgauge.opencl.Buffer;
import clgauge.opencl.HostMemory;
import clgauge.opencl.Kernel;
import clgauge.opencl.Resources;
import clgauge.opencl.WorkSize;
import clgauge.pattern.DataPattern;
import clgauge.stress.memory.ErrorCollector;
import clgauge.stress.records.Activity;
import clgauge.stress.records.ErrorMap;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Sends data to the device and back from pinned memory, and compares every byte. */
final class LinkLoad implements Load {
    static final int BYTES_PER_ITEM = 16;

    /** A link that damages everything would otherwise keep the host counting for minutes. */
    private static final int MOST_ERRORS_IN_BATCH = 1 << 16;

    private final StressDevice device;
    private final Buffer buffer;
    private final Findings findings;
    private final ErrorCollector errors;

    /** The device inverts what it is sent, so each of these two is what the other must come back as. */
    private final List<HostMemory> states;

    private final HostMemory received;
    private int turn;

    LinkLoad(StressDevice device, Resources resources, Buffer buffer, Findings findings, long key) {
        this.device = device;
        this.buffer = buffer;
        this.findings = findings;
        Supplier<HostMemory> pinned =
                () -> resources.own(HostMemory.pinned(device.context, device.queue, (int) buffer.bytes()));
        states = List.of(pinned.get(), pinned.get());
        received = pinned.get();
        DataPattern pattern = new DataPattern(key);
        pattern.fill(states.get(0).bytes(), 0);
        pattern.poison(states.get(1).bytes(), 0);
        pattern.fill(received.bytes(), 0);
        errors = findings.collector(ErrorMap.Source.LINK, List.of(buffer.bytes()));
    }

    static Kernel invertKernel(StressDevice device) {
        return device.kernel("invert", ArithmeticLoad.SOURCE);
    }

    @Override
    public Activity.Kind kind() {
        return Activity.Kind.LINK;
    }

    /** The two states take turns, so a read that copies nothing leaves every bit wrong. */
    @Override
    public Batch batch() {
        HostMemory sent = states.get(turn);
        turn = 1 - turn;
        // The buffer would still hold what is about to be sent, which would hide a write that copies nothing.
        invert();
        long nanoseconds = timed(() -> device.queue.write(buffer, 0, sent));
        invert();
        nanoseconds += timed(() -> device.queue.read(buffer, 0, received));
        ByteBuffer expected = states.get(turn).bytes();
        if (IntStream.range(0, (int) (buffer.bytes() / Sizes.MIB))
                .parallel()
                .map(part -> part * (int) Sizes.MIB)
                .anyMatch(at -> expected.slice(at, (int) Sizes.MIB)
                                .mismatch(received.bytes().slice(at, (int) Sizes.MIB))
                        >= 0)) {
            noteErrors(expected);
        }
        return new Batch(2.0 * (double) buffer.bytes(), (double) nanoseconds / 1e9);
    }

    private long timed(Runnable transfer) {
        device.queue.finish();
        long start = System.nanoTime();
        transfer.run();
        device.queue.finish();
        return System.nanoTime() - start;
    }

    private void invert() {
        device.queue.launch(invertKernel(device).with(buffer), WorkSize.of(buffer.bytes() / BYTES_PER_ITEM));
    }

    private void noteErrors(ByteBuffer expected) {
        IntStream.iterate(0, at -> at < expected.capacity(), at -> at + Long.BYTES)
                .filter(at -> expected.getLong(at) != received.bytes().getLong(at))
                .limit(MOST_ERRORS_IN_BATCH)
                .forEach(at -> errors.addFromHost(
                        at, expected.getLong(at), received.bytes().getLong(at), () -> {
                            HostMemory word = HostMemory.pageable(Long.BYTES);
                            device.queue.read(buffer, at, word);
                            return word.bytes().getLong(0);
                        }));
        findings.changed();
    }
}
