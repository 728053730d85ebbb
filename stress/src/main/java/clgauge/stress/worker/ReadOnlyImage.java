package clgauge.stress.worker;

import clgauge.opencl.Image;

/** An image that kernels may only read, so its data is copied in from a buffer. */
final class ReadOnlyImage extends ImageAllocation {
    private static final SweepKernels.Access READING = new SweepKernels.Access(
            2, "read_only image2d_t memory", "as_ulong2(read_imageui(memory, " + PIXEL + "))", "");

    ReadOnlyImage(SweepKernels kernels, int number, long bytes) {
        super(kernels, Image.Access.READ_ONLY, number, bytes);
    }

    @Override
    Touch touch() {
        return new Touch(
                "read_only image2d_t object#",
                "words[#] = as_ulong2(read_imageui(object#, (int2)(0, 0))).x;",
                device.limits().readImageArguments());
    }

    @Override
    void enqueue(Step step) {
        if (step.held() != null) {
            launch(READING, step);
        } else {
            inParts(step.offset(), step.length(), (offset, length) -> {
                kernels.launchOnStaging(step, offset, length);
                fromStaging(offset, length);
            });
        }
    }
}
