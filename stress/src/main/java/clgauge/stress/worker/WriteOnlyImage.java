package clgauge.stress.worker;

import clgauge.opencl.Image;

/** An image that kernels may only write, so its data is copied out to a buffer to be checked. */
final class WriteOnlyImage extends ImageAllocation {
    private static final SweepKernels.Access WRITING = new SweepKernels.Access(
            2, "write_only image2d_t memory", "(WORDS)0", "write_imageui(memory, " + PIXEL + ", as_uint4(value))");

    WriteOnlyImage(SweepKernels kernels, int number, long bytes) {
        super(kernels, Image.Access.WRITE_ONLY, number, bytes);
    }

    @Override
    Touch touch() {
        return new Touch(
                "write_only image2d_t object#",
                "write_imageui(object#, (int2)(0, 0), as_uint4((ulong2)words[#]));",
                device.limits().writeImageArguments());
    }

    @Override
    void enqueue(Step step) {
        if (step.held() == null) {
            launch(WRITING, step);
        } else {
            inParts(step.offset(), step.length(), (offset, length) -> {
                toStaging(offset, length);
                kernels.launchOnStaging(step, offset, length);
            });
        }
    }
}
