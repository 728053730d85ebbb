package clgauge.opencl;

import org.jocl.CL;

/** Owns a block of device memory. Most drivers commit none of it until it is first used. */
public final class Buffer extends MemoryObject {
    private final long bytes;

    Buffer(Context context, long flags, long bytes) {
        super(OpenClException.create(
                "clCreateBuffer(" + bytes + " bytes)",
                code -> CL.clCreateBuffer(context.id, flags, bytes, null, code)));
        this.bytes = bytes;
    }

    public long bytes() {
        return bytes;
    }
}
