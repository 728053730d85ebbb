package clgauge.opencl;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jocl.CL;
import org.jocl.Pointer;

/** Holds host memory that a transfer reads or writes as a whole. */
public final class HostMemory implements Resource {
    private static final int PAGE = 4096;

    final Pointer pointer;
    private final ByteBuffer bytes;
    private final Resource release;

    private HostMemory(ByteBuffer bytes, Resource release) {
        this.bytes = bytes.order(ByteOrder.nativeOrder());
        this.pointer = Pointer.toBuffer(bytes);
        this.release = release;
        if (bytes.isDirect()) {
            resolveAddress(pointer);
        }
    }

    /**
     * JOCL looks up a buffer's address on every call, through several calls back into Java, unless the pointer already
     * holds it. It stores the address in a pointer that was passed inside another, even if the call then fails.
     */
    private static void resolveAddress(Pointer direct) {
        OpenClException.codeOf(() -> CL.clGetContextInfo(null, CL.CL_CONTEXT_NUM_DEVICES, 0, Pointer.to(direct), null));
    }

    /** Allocates ordinary native memory on a page boundary, since some drivers are many times slower without one. */
    public static HostMemory pageable(int size) {
        return new HostMemory(
                ByteBuffer.allocateDirect(size + 2 * PAGE).alignedSlice(PAGE).slice(0, size), () -> {});
    }

    /** Wraps a Java array, which only blocking transfers can use. */
    public static HostMemory heap(byte[] array) {
        return new HostMemory(ByteBuffer.wrap(array), () -> {});
    }

    /** Maps a {@code CL_MEM_ALLOC_HOST_PTR} buffer, which gives memory that the driver can reach by DMA. */
    public static HostMemory pinned(Context context, Queue queue, int size) {
        Buffer backing = new Buffer(context, CL.CL_MEM_READ_WRITE | CL.CL_MEM_ALLOC_HOST_PTR, size);
        ByteBuffer mapped = queue.map(backing, CL.CL_MAP_READ | CL.CL_MAP_WRITE, 0, size, null);
        return new HostMemory(mapped, () -> {
            queue.unmap(backing, mapped, null);
            backing.close();
        });
    }

    /** Returns a view that lives as long as this memory does. */
    public HostMemory slice(int offset, int size) {
        return new HostMemory(bytes.slice(offset, size), () -> {});
    }

    /** Returns the contents, in the machine's byte order. Use absolute positions only. */
    public ByteBuffer bytes() {
        return bytes;
    }

    public int size() {
        return bytes.capacity();
    }

    @Override
    public void close() {
        release.close();
    }
}
