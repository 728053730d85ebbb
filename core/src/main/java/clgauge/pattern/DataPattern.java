package clgauge.pattern;

import clgauge.common.Text;
import clgauge.common.WrongDataException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.util.Locale;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;

/**
 * An endless run of 64-bit words, each set by the key and its position. No two words under one key are equal, so the
 * data cannot be compressed, and a block that lands in the wrong place shows. {@code pattern.cl} is its device twin.
 *
 * <p>Offsets are in bytes, and multiples of 8. Memory is in the machine's byte order.
 */
public record DataPattern(long key) {
    private static final long STEP = 0x9E3779B97F4A7C15L;
    private static final long STEP_INVERSE = BigInteger.valueOf(STEP)
            .modInverse(BigInteger.ONE.shiftLeft(Long.SIZE))
            .longValue();

    /** Words are made in an array that fits the first cache, and copied or compared in bulk: that is fast under any JIT compiler. */
    private static final int BLOCK_WORDS = 2048;

    /** One thread's share at a time, 1 MiB. */
    private static final int PART_WORDS = 1 << 17;

    /** OpenCL C: the {@code PATTERN} macro and the {@code fill} kernel. */
    public static String source() {
        return Text.resource(DataPattern.class, "pattern.cl");
    }

    public static DataPattern random() {
        return new DataPattern(ThreadLocalRandom.current().nextLong());
    }

    public long word(long index) {
        return scramble((key + index) * STEP);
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
        int count = memory.capacity() / 8;
        parts(count).forEach(part -> {
            LongBuffer words = memory.asLongBuffer();
            long[] block = new long[Math.min(count, BLOCK_WORDS)];
            for (int at = part, end = Math.min(count, part + PART_WORDS); at < end; at += BLOCK_WORDS) {
                generate(block, (offset >>> 3) + at, flip);
                words.put(at, block, 0, Math.min(BLOCK_WORDS, end - at));
            }
        });
        for (int at = count * 8; at < memory.capacity(); at++) {
            memory.put(at, (byte) (byteAt(offset + at) ^ flip));
        }
    }

    /** Checks every byte. {@code what} names the memory in the error. */
    public void verify(ByteBuffer memory, long offset, String what) {
        int count = memory.capacity() / 8;
        parts(count)
                .map(part -> firstWrongWord(memory, offset, part))
                .filter(index -> index >= 0)
                .findFirst()
                .ifPresent(index -> {
                    long position = (offset >>> 3) + index;
                    throw mismatch(
                            what,
                            position * 8,
                            word(position),
                            memory.asLongBuffer().get(index));
                });
        for (int at = count * 8; at < memory.capacity(); at++) {
            verifyByte(memory, offset, at, what);
        }
    }

    /** Within one part; -1 if there is none. */
    private int firstWrongWord(ByteBuffer memory, long offset, int part) {
        LongBuffer words = memory.asLongBuffer();
        long[] block = new long[Math.min(words.capacity(), BLOCK_WORDS)];
        for (int at = part, end = Math.min(words.capacity(), part + PART_WORDS); at < end; at += BLOCK_WORDS) {
            int length = Math.min(BLOCK_WORDS, end - at);
            generate(block, (offset >>> 3) + at, 0);
            int wrong = words.slice(at, length).mismatch(LongBuffer.wrap(block, 0, length));
            if (wrong >= 0) {
                return at + wrong;
            }
        }
        return -1;
    }

    /** Where each part starts. Only memory of several parts is shared among threads. */
    private static IntStream parts(int words) {
        IntStream starts = IntStream.range(0, Math.ceilDiv(words, PART_WORDS)).map(part -> part * PART_WORDS);
        return words > 4 * PART_WORDS ? starts.parallel() : starts;
    }

    private void generate(long[] block, long firstIndex, long flip) {
        long product = (key + firstIndex) * STEP;
        for (int i = 0; i < block.length; i++) {
            block[i] = scramble(product) ^ flip;
            product += STEP;
        }
    }

    private static long scramble(long product) {
        return product ^ (product >>> 29);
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

    /** Returns the index at which this pattern has {@code word}. Every word stands at exactly one. */
    public long indexOf(long word) {
        return (word ^ (word >>> 29) ^ (word >>> 58)) * STEP_INVERSE - key;
    }
}
