package clgauge.bench.transfer;

import com.sun.jna.Native;
import com.sun.jna.Platform;
import java.nio.ByteBuffer;

/** Calls the C library's copy, as an application would. On large blocks Java's own can take twice as long, since it does not write past the caches. */
final class Memcpy {
    static {
        Native.register(Platform.C_LIBRARY_NAME);
    }

    private Memcpy() {}

    /** Calling this links the function, so that no timed operation has to. */
    static void load() {}

    /** Both buffers must be direct. */
    static native void memcpy(ByteBuffer destination, ByteBuffer source, long bytes);
}
