package clgauge.opencl;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import org.jocl.CL;
import org.jocl.cl_command_queue;
import org.jocl.cl_event;
import org.jocl.cl_mem;
import org.jspecify.annotations.Nullable;

/**
 * Calls JOCL's native entry points, without its wrappers. After each non-blocking transfer and each unmap those wake a
 * pool thread to wait for the command, which adds 5 to 7 us to what we time. Our callers keep their memory alive
 * instead.
 */
final class DirectCalls {
    private static final MethodHandle READ_BUFFER = entryPoint("clEnqueueReadBufferNative");
    private static final MethodHandle WRITE_BUFFER = entryPoint("clEnqueueWriteBufferNative");
    private static final MethodHandle READ_IMAGE = entryPoint("clEnqueueReadImageNative");
    private static final MethodHandle WRITE_IMAGE = entryPoint("clEnqueueWriteImageNative");
    private static final MethodHandle UNMAP = entryPoint("clEnqueueUnmapMemObjectNative");

    private DirectCalls() {}

    static int transfer(
            boolean toHost,
            cl_command_queue queue,
            cl_mem buffer,
            boolean blocking,
            long offset,
            HostMemory host,
            @Nullable cl_event event) {
        long size = host.size();
        try {
            // There are two call sites, so that each handle is a constant that the JIT compiler inlines.
            return toHost
                    ? (int) READ_BUFFER.invokeExact(
                            queue, buffer, blocking, offset, size, host.pointer, 0, (cl_event[]) null, event)
                    : (int) WRITE_BUFFER.invokeExact(
                            queue, buffer, blocking, offset, size, host.pointer, 0, (cl_event[]) null, event);
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }

    static int transfer(
            boolean toHost,
            cl_command_queue queue,
            cl_mem image,
            boolean blocking,
            long[] origin,
            long[] region,
            HostMemory host) {
        try {
            return (int) (toHost ? READ_IMAGE : WRITE_IMAGE)
                    .invokeExact(
                            queue,
                            image,
                            blocking,
                            origin,
                            region,
                            0L,
                            0L,
                            host.pointer,
                            0,
                            (cl_event[]) null,
                            (cl_event) null);
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }

    static int unmap(cl_command_queue queue, cl_mem buffer, ByteBuffer mapped, @Nullable cl_event event) {
        try {
            return (int) UNMAP.invokeExact(queue, buffer, mapped, 0, (cl_event[]) null, event);
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }

    private static MethodHandle entryPoint(String name) {
        for (Method method : CL.class.getDeclaredMethods()) {
            if (method.getName().equals(name)) {
                method.setAccessible(true);
                try {
                    return MethodHandles.lookup().unreflect(method);
                } catch (IllegalAccessException e) {
                    throw new IllegalStateException(e);
                }
            }
        }
        throw new IllegalStateException("this version of JOCL has no " + name);
    }
}
