package clgauge.opencl;

import org.jocl.CL;
import org.jocl.cl_mem;

/** Owns a buffer or an image. */
public abstract sealed class MemoryObject implements Resource permits Buffer, Image {
    final cl_mem id;

    MemoryObject(cl_mem id) {
        this.id = id;
    }

    @Override
    public final void close() {
        OpenClException.check(CL.clReleaseMemObject(id), "clReleaseMemObject");
    }
}
