package clgauge.opencl;

import java.nio.ByteBuffer;
import org.jocl.CL;
import org.jocl.cl_command_queue;
import org.jspecify.annotations.Nullable;

/** An in-order command queue. After a non-blocking transfer, keep its host memory until the command has finished. */
public final class Queue implements Resource {
    private final cl_command_queue id;

    @SuppressWarnings("deprecation") // Its successor needs OpenCL 2.0.
    Queue(Context context, long properties) {
        int[] code = new int[1];
        id = CL.clCreateCommandQueue(context.id, context.device.id, properties, code);
        OpenClException.check(code[0], "clCreateCommandQueue");
    }

    public void read(Buffer source, long offset, HostMemory destination) {
        read(source, offset, destination, true, null);
    }

    public void read(Buffer source, long offset, HostMemory destination, boolean blocking, @Nullable Event event) {
        requireStill(destination, blocking);
        int code = DirectCalls.transfer(true, id, source.id, blocking, offset, destination, Event.idOf(event));
        OpenClException.check(code, "clEnqueueReadBuffer", destination.size());
    }

    public void write(Buffer destination, long offset, HostMemory source) {
        write(destination, offset, source, true, null);
    }

    public void write(Buffer destination, long offset, HostMemory source, boolean blocking, @Nullable Event event) {
        requireStill(source, blocking);
        int code = DirectCalls.transfer(false, id, destination.id, blocking, offset, source, Event.idOf(event));
        OpenClException.check(code, "clEnqueueWriteBuffer", source.size());
    }

    /** Reads as many whole rows as the destination holds. */
    public void read(Image source, long firstRow, HostMemory destination, boolean blocking) {
        OpenClException.check(
                transferRows(true, source, firstRow, destination, blocking), "clEnqueueReadImage", destination.size());
    }

    /** Writes as many whole rows as the source holds. */
    public void write(Image destination, long firstRow, HostMemory source, boolean blocking) {
        OpenClException.check(
                transferRows(false, destination, firstRow, source, blocking), "clEnqueueWriteImage", source.size());
    }

    private int transferRows(boolean toHost, Image image, long firstRow, HostMemory host, boolean blocking) {
        requireStill(host, blocking);
        long[] region = {image.width(), host.size() / (image.width() * image.pixelBytes()), 1};
        return DirectCalls.transfer(toHost, id, image.id, blocking, new long[] {0, firstRow, 0}, region, host);
    }

    /** Blocks until the destination holds the first {@code rowBytes} of rows that begin {@code pitch} bytes apart. */
    public void readRows(Buffer source, long rowBytes, long pitch, HostMemory destination) {
        long[] region = {rowBytes, destination.size() / rowBytes, 1};
        OpenClException.check(
                CL.clEnqueueReadBufferRect(
                        id,
                        source.id,
                        true,
                        new long[3],
                        new long[3],
                        region,
                        pitch,
                        0,
                        0,
                        0,
                        destination.pointer,
                        0,
                        null,
                        null),
                "clEnqueueReadBufferRect",
                destination.size());
    }

    /** Enqueues a copy of a whole buffer into rows of {@code rowBytes} that begin {@code pitch} bytes apart. */
    public void copyToRows(Buffer source, Buffer destination, long rowBytes, long pitch) {
        long[] region = {rowBytes, source.bytes() / rowBytes, 1};
        OpenClException.check(
                CL.clEnqueueCopyBufferRect(
                        id, source.id, destination.id, new long[3], new long[3], region, 0, 0, pitch, 0, 0, null, null),
                "clEnqueueCopyBufferRect",
                source.bytes());
    }

    /** Enqueues a copy of a buffer's first bytes. */
    public void copy(Buffer source, Buffer destination, long bytes, @Nullable Event event) {
        OpenClException.check(
                CL.clEnqueueCopyBuffer(id, source.id, destination.id, 0, 0, bytes, 0, null, Event.idOf(event)),
                "clEnqueueCopyBuffer",
                bytes);
    }

    /** Enqueues a copy between two ranges of one buffer, which must not overlap. */
    public void copyWithin(Buffer buffer, long from, long to, long bytes) {
        OpenClException.check(
                CL.clEnqueueCopyBuffer(id, buffer.id, buffer.id, from, to, bytes, 0, null, null),
                "clEnqueueCopyBuffer",
                bytes);
    }

    /** Enqueues a copy from the start of a buffer into whole rows. */
    public void copy(Buffer source, Image destination, long firstRow, long rows) {
        OpenClException.check(
                CL.clEnqueueCopyBufferToImage(
                        id,
                        source.id,
                        destination.id,
                        0,
                        new long[] {0, firstRow, 0},
                        new long[] {destination.width(), rows, 1},
                        0,
                        null,
                        null),
                "clEnqueueCopyBufferToImage",
                rows * destination.width() * destination.pixelBytes());
    }

    /** Enqueues a copy of whole rows to the start of a buffer. */
    public void copy(Image source, long firstRow, long rows, Buffer destination) {
        OpenClException.check(
                CL.clEnqueueCopyImageToBuffer(
                        id,
                        source.id,
                        destination.id,
                        new long[] {0, firstRow, 0},
                        new long[] {source.width(), rows, 1},
                        0,
                        0,
                        null,
                        null),
                "clEnqueueCopyImageToBuffer",
                rows * source.width() * source.pixelBytes());
    }

    private static void requireStill(HostMemory host, boolean blocking) {
        if (!blocking && !host.bytes().isDirect()) {
            throw new IllegalArgumentException("a Java array can move during a non-blocking transfer");
        }
    }

    /** Blocks until the bytes can be read. */
    public ByteBuffer mapForReading(Buffer source, long offset, int size, @Nullable Event event) {
        return map(source, CL.CL_MAP_READ, offset, size, event);
    }

    /** The old contents are not fetched, so every byte must be written. */
    public ByteBuffer mapForWriting(Buffer destination, long offset, int size) {
        return map(destination, CL.CL_MAP_WRITE_INVALIDATE_REGION, offset, size, null);
    }

    ByteBuffer map(Buffer buffer, long flags, long offset, int size, @Nullable Event event) {
        int[] code = new int[1];
        ByteBuffer mapped =
                CL.clEnqueueMapBuffer(id, buffer.id, true, flags, offset, size, 0, null, Event.idOf(event), code);
        OpenClException.check(code[0], "clEnqueueMapBuffer", size);
        return mapped;
    }

    /** Blocks until the mapping is gone. */
    public void unmap(Buffer buffer, ByteBuffer mapped, @Nullable Event event) {
        OpenClException.check(DirectCalls.unmap(id, buffer.id, mapped, Event.idOf(event)), "clEnqueueUnmapMemObject");
        finish();
    }

    /** Enqueues the kernel and returns at once. */
    public void launch(Kernel kernel, WorkSize size, @Nullable Event event) {
        int code = CL.clEnqueueNDRangeKernel(
                id, kernel.id, size.global.length, size.offset, size.global, size.local, 0, null, Event.idOf(event));
        if (code != CL.CL_SUCCESS) {
            throw new OpenClException("clEnqueueNDRangeKernel(" + kernel.name() + ", " + size + ")", code, "");
        }
    }

    public void launch(Kernel kernel, WorkSize size) {
        launch(kernel, size, null);
    }

    public void flush() {
        OpenClException.check(CL.clFlush(id), "clFlush");
    }

    public void finish() {
        OpenClException.check(CL.clFinish(id), "clFinish");
    }

    @Override
    public void close() {
        OpenClException.check(CL.clReleaseCommandQueue(id), "clReleaseCommandQueue");
    }
}
