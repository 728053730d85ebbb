package clgauge.programs.format;

import clgauge.common.Digest;
import clgauge.opencl.ScalarType;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Optional;
import java.util.SplittableRandom;

/** Holds an array of scalars or vectors. It keeps the numbers as written, and expands them only when a test runs. */
public final class Values {
    private final ScalarType type;
    private final int lanes;
    private final int elements;
    /** These repeat to fill the array, and there are none for random contents. */
    private final long[] written;

    Values(ScalarType type, int lanes, int elements, long[] written) {
        this.type = type;
        this.lanes = lanes;
        this.elements = elements;
        this.written = written;
    }

    /** A three-lane vector takes the room of four. */
    static int storedLanes(int lanes) {
        return lanes == 3 ? 4 : lanes;
    }

    int byteSize() {
        return elements * storedLanes(lanes) * type.bytes();
    }

    private int slot(int scalar) {
        return scalar / lanes * storedLanes(lanes) + scalar % lanes;
    }

    public byte[] bytes() {
        byte[] bytes = new byte[byteSize()];
        if (written.length == 0) {
            // The generator is seeded, so that a failure repeats.
            new SplittableRandom(bytes.length).nextBytes(bytes);
            return bytes;
        }
        ByteBuffer memory = view(bytes);
        for (int scalar = 0; scalar < elements * lanes; scalar++) {
            type.put(memory, slot(scalar), written[scalar % written.length]);
        }
        return bytes;
    }

    /** Describes the first value in {@code result} that is out of tolerance. */
    public Optional<String> mismatch(byte[] result, Tolerance tolerance) {
        ByteBuffer wanted = view(bytes());
        ByteBuffer got = view(result);
        for (int scalar = 0; scalar < elements * lanes; scalar++) {
            long expected = type.get(wanted, slot(scalar));
            long found = type.get(got, slot(scalar));
            if (!tolerance.allows(type, expected, found)) {
                return Optional.of("index " + scalar / lanes + (lanes == 1 ? "" : ", lane " + scalar % lanes)
                        + ": expected " + type.show(expected) + tolerance + ", found " + type.show(found));
            }
        }
        return Optional.empty();
    }

    /** Digests a result's values alone, since a kernel may leave anything in a three-lane vector's padding. */
    public String digest(byte[] result) {
        byte[] values = result.clone();
        for (int element = 0; lanes == 3 && element < elements; element++) {
            type.put(view(values), 4 * element + 3, 0);
        }
        return Digest.of(values);
    }

    private static ByteBuffer view(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder());
    }
}
