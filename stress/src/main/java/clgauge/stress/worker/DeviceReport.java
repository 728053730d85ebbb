package clgauge.stress.worker;

import clgauge.common.WrongDataException;
import clgauge.opencl.Buffer;
import clgauge.opencl.HostMemory;
import clgauge.opencl.Queue;
import clgauge.opencl.Resource;
import clgauge.stress.memory.ErrorCollector;
import clgauge.stress.records.ErrorMap;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;

/** Reads what the {@code sweep} kernel counted during one step. Its layout is that of {@code Report} in {@code sweep.cl}. */
final class DeviceReport implements Resource {
    /** Holds a wrong word as the kernel saw it. {@code offset} is in bytes from the object's start. */
    record Noted(long offset, long expected, long found) {}

    /** A step's range is cut into this many parts, each of which counts its own wrong words. */
    private static final int BUCKETS = 256;

    /** Only this many of a bucket's wrong words have their bits counted, which bounds a launch's time when all are wrong. */
    private static final int BUCKET_QUOTA = 1024;

    private static final int MOST_NOTED = 1024;

    static final String MACROS = "#define BUCKETS " + BUCKETS + "\n#define BUCKET_QUOTA " + BUCKET_QUOTA
            + "\n#define MOST_NOTED " + MOST_NOTED + "\n";

    private static final int HEAD_BYTES = 8;
    private static final int BUCKETS_AT = HEAD_BYTES + 2 * Long.SIZE * Integer.BYTES;
    private static final int BUCKET_BYTES = 4 * Integer.BYTES;
    private static final int NOTED_AT = BUCKETS_AT + BUCKETS * BUCKET_BYTES;
    private static final int NOTED_BYTES = 3 * Long.BYTES;

    private final Queue queue;
    private final HostMemory host = HostMemory.pageable(NOTED_AT + MOST_NOTED * NOTED_BYTES);
    private final HostMemory head = host.slice(0, HEAD_BYTES);
    private final Buffer buffer;
    private int launches;

    DeviceReport(StressDevice device) {
        queue = device.queue;
        buffer = device.context.buffer(host.size());
        reset();
    }

    private void reset() {
        queue.write(buffer, 0, HostMemory.heap(new byte[host.size()]));
        launches = 0;
    }

    static int bucketShift(Step step) {
        return Long.SIZE - Long.numberOfLeadingZeros(step.length() / Long.BYTES / BUCKETS - 1);
    }

    /** Returns the buffer for one more launch, which must then be seen to have run. */
    Buffer forLaunch() {
        launches++;
        return buffer;
    }

    /** Waits for the step, adds its counts to {@code errors}, and returns the first of its wrong words. */
    List<Noted> collect(Step step, ErrorCollector errors) {
        queue.read(buffer, 0, head);
        ByteBuffer fields = host.bytes();
        if (fields.getInt(0) != launches) {
            throw new WrongDataException("object " + step.object().number() + ": " + launches
                    + " launches of the sweep kernel were expected, and " + fields.getInt(0) + " ran");
        } else if (fields.getInt(Integer.BYTES) == 0) {
            return List.of();
        }
        queue.read(buffer, 0, host);
        reset();
        List<Noted> noted = IntStream.range(0, Math.min(MOST_NOTED, fields.getInt(Integer.BYTES)))
                .map(slot -> NOTED_AT + slot * NOTED_BYTES)
                .mapToObj(at -> new Noted(
                        step.offset() + fields.getLong(at) * Long.BYTES,
                        fields.getLong(at + Long.BYTES),
                        fields.getLong(at + 2 * Long.BYTES)))
                .toList();
        // The device that is under test wrote these, so they cannot be trusted as addresses.
        if (noted.isEmpty()
                || noted.stream()
                        .anyMatch(word ->
                                word.offset() < step.offset() || word.offset() >= step.offset() + step.length())) {
            throw new WrongDataException(
                    "object " + step.object().number() + ": the device's own count of errors is damaged");
        }
        for (int bit = 0; bit < Long.SIZE; bit++) {
            errors.addFlips(
                    bit,
                    count(HEAD_BYTES + (Long.SIZE + bit) * Integer.BYTES),
                    count(HEAD_BYTES + bit * Integer.BYTES));
        }
        addRanges(step, noted, errors);
        return noted;
    }

    /** A few wrong words give exact places. Many give each bucket's lowest and highest. */
    private void addRanges(Step step, List<Noted> noted, ErrorCollector errors) {
        int object = step.object().number();
        if (noted.size() < MOST_NOTED) {
            noted.forEach(word -> errors.addRange(
                    new ErrorMap.Range(new ErrorMap.Place(object, word.offset()), word.offset() + Long.BYTES, 1),
                    Long.bitCount(word.expected() ^ word.found())));
            return;
        }
        for (int at = BUCKETS_AT; at < NOTED_AT; at += BUCKET_BYTES) {
            if (count(at) > 0) {
                long lowest = Integer.toUnsignedLong(~host.bytes().getInt(at + 2 * Integer.BYTES));
                errors.addRange(
                        new ErrorMap.Range(
                                new ErrorMap.Place(object, step.offset() + lowest * Long.BYTES),
                                step.offset() + (count(at + 3 * Integer.BYTES) + 1) * Long.BYTES,
                                count(at)),
                        count(at + Integer.BYTES));
            }
        }
    }

    private long count(int at) {
        return Integer.toUnsignedLong(host.bytes().getInt(at));
    }

    @Override
    public void close() {
        buffer.close();
    }
}
