package clgauge.pattern;

import clgauge.common.Text;
import clgauge.common.WrongDataException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.util.Locale;
import java.util.concurrent.ThreadLocalRandom;

/**
 * An endless run of 64-bit words, each set by the key and its position. No two words under one key are equal, so the
 * data cannot be compressed, and a block that lands in the wrong place shows. {@code pattern.cl} is its device twin.
 *
 * <p>Offsets are in bytes, and multiples of 8. Memory is in the machine's byte order.
 */
public record DataPattern(long key) {
    /** OpenCL C: the {@code PATTERN} macro and the {@code fill} kernel. */
    public static String source() {
        return Text.resource(DataPattern.class, "pattern.cl");
    }

    public static DataPattern random() {
        return new DataPattern(ThreadLocalRandom.current().nextLong());
    }

    /** The rest of this pattern, from {@code offset} on. */
    public DataPattern from(long offset) {
        return new DataPattern(key + (offset >>> 3));
    }

    public long word(long index) {
        long product = (key + index) * 0x9E3779B97F4A7C15L;
        return product ^ (product >>> 29);
    }

    public byte byteAt(long offset) {
        int lane = (int) (offset & 7);
        return (byte)
                (word(offset >>> 3) >>> (8 * (ByteOrder.nativeOrder() == ByteOrder.LITTLE_ENDIAN ? lane : 7 - lane)));
    }

    public void fill(ByteBuffer memory, long offset) {
        write(memory, offset, 0);
    }

    /** Makes every bit wrong, so that no bit can pass {@link #verify} without having been transferred. */
    public void poison(ByteBuffer memory, long offset) {
        write(memory, offset, -1);
    }

    private void write(ByteBuffer memory, long offset, long flip) {
        LongBuffer words = memory.asLongBuffer();
        long first = offset >>> 3;
        int count = words.capacity();
        for (int i = 0; i < count; i++) {
            words.put(i, word(first + i) ^ flip);
        }
        for (int at = count * 8; at < memory.capacity(); at++) {
            memory.put(at, (byte) (byteAt(offset + at) ^ flip));
        }
    }

    /** Checks every byte. {@code what} names the memory in the error. */
    public void verify(ByteBuffer memory, long offset, String what) {
        LongBuffer words = memory.asLongBuffer();
        long first = offset >>> 3;
        int count = words.capacity();
        for (int i = 0; i < count; i++) {
            if (words.get(i) != word(first + i)) {
                throw mismatch(what, (first + i) * 8, word(first + i), words.get(i));
            }
        }
        for (int at = count * 8; at < memory.capacity(); at++) {
            verifyByte(memory, offset, at, what);
        }
    }

    public void verifyByte(ByteBuffer memory, long offset, int at, String what) {
        byte expected = byteAt(offset + at);
        if (memory.get(at) != expected) {
            throw mismatch(what, offset + at, expected & 0xFF, memory.get(at) & 0xFF);
        }
    }

    public static WrongDataException mismatch(String what, long offset, long expected, long found) {
        boolean untouched = (expected ^ found) == -1 || ((expected | found) >>> 8 == 0 && (expected ^ found) == 0xFF);
        return new WrongDataException(String.format(
                Locale.ROOT,
                "%s, offset %d: expected 0x%x, found 0x%x%s",
                what,
                offset,
                expected,
                found,
                untouched ? " (the poison is still there: nothing was copied)" : ""));
    }
}
