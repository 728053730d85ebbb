package clgauge.bench;

import clgauge.common.WrongDataException;
import clgauge.opencl.Buffer;
import clgauge.opencl.Context;
import clgauge.opencl.HostMemory;
import clgauge.opencl.Queue;
import clgauge.opencl.Resource;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;

/** Holds a word for each work-item, to which every launch adds its result. Their sum shows whether all was done. */
public final class Totals implements Resource {
    private final Queue queue;
    private final Buffer buffer;
    private final HostMemory words;

    public Totals(Context context, Queue queue, long items) {
        this.queue = queue;
        words = HostMemory.heap(new byte[Math.toIntExact(items * Integer.BYTES)]);
        buffer = context.buffer(words.size());
    }

    public Buffer buffer() {
        return buffer;
    }

    public void reset() {
        Arrays.fill(words.bytes().array(), (byte) 0);
        queue.write(buffer, 0, words);
        queue.finish();
    }

    /** Sums wrap at 32 bits. */
    public void require(int expected, String what) {
        queue.read(buffer, 0, words);
        require(expected, sum(words.bytes()), what);
    }

    public static void require(int expected, int found, String what) {
        if (found != expected) {
            throw new WrongDataException(what + ": expected " + Integer.toUnsignedString(expected) + ", found "
                    + Integer.toUnsignedString(found));
        }
    }

    private static int sum(ByteBuffer memory) {
        IntBuffer values = memory.asIntBuffer();
        // Reading in bulk is fast under any JIT compiler.
        int[] block = new int[Math.min(values.capacity(), 4096)];
        int sum = 0;
        while (values.hasRemaining()) {
            int length = Math.min(block.length, values.remaining());
            values.get(block, 0, length);
            for (int i = 0; i < length; i++) {
                sum += block[i];
            }
        }
        return sum;
    }

    @Override
    public void close() {
        buffer.close();
    }
}
