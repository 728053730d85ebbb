package clgauge.bench.transfer;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import clgauge.common.CFunction;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.nio.ByteBuffer;

/** Calls the C library's copy, as an application would. On large blocks Java's own can take twice as long, since it does not write past the caches. */
final class Memcpy {
    private static final MethodHandle MEMCPY =
            CFunction.of("memcpy", ADDRESS, ADDRESS, ADDRESS, JAVA_LONG).handle();

    /** This many calls have the JIT compiler take up the way into C, which is slow while it is interpreted. */
    private static final int WARMING_CALLS = 2000;

    private Memcpy() {}

    /** Links and warms the call, so that no timed operation has to. */
    static void load() {
        ByteBuffer two = ByteBuffer.allocateDirect(2);
        for (int call = 0; call < WARMING_CALLS; call++) {
            memcpy(two.slice(0, 1), two.slice(1, 1), 1);
        }
    }

    /** Both buffers must be direct. */
    static void memcpy(ByteBuffer destination, ByteBuffer source, long bytes) {
        try {
            var _ = (MemorySegment)
                    MEMCPY.invokeExact(MemorySegment.ofBuffer(destination), MemorySegment.ofBuffer(source), bytes);
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }
}
