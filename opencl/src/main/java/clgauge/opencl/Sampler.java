package clgauge.opencl;

import org.jocl.CL;
import org.jocl.cl_sampler;

/** Says how a kernel reads an image. */
public final class Sampler implements Resource {
    public enum Addressing {
        NONE(CL.CL_ADDRESS_NONE),
        CLAMP_TO_EDGE(CL.CL_ADDRESS_CLAMP_TO_EDGE),
        CLAMP(CL.CL_ADDRESS_CLAMP),
        REPEAT(CL.CL_ADDRESS_REPEAT),
        MIRRORED_REPEAT(CL.CL_ADDRESS_MIRRORED_REPEAT);

        private final int code;

        Addressing(int code) {
            this.code = code;
        }
    }

    public enum Filter {
        NEAREST(CL.CL_FILTER_NEAREST),
        LINEAR(CL.CL_FILTER_LINEAR);

        private final int code;

        Filter(int code) {
            this.code = code;
        }
    }

    final cl_sampler id;

    @SuppressWarnings("deprecation") // Its successor needs OpenCL 2.0.
    public Sampler(Context context, boolean normalizedCoordinates, Addressing addressing, Filter filter) {
        id = OpenClException.create(
                "clCreateSampler(" + addressing + ", " + filter + ")",
                code -> CL.clCreateSampler(context.id, normalizedCoordinates, addressing.code, filter.code, code));
    }

    @Override
    public void close() {
        OpenClException.check(CL.clReleaseSampler(id), "clReleaseSampler");
    }
}
