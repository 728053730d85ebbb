package clgauge.stress.worker;

import clgauge.opencl.Buffer;
import clgauge.opencl.Image;
import clgauge.pattern.DataPattern;

/** An image that kernels may only read, so its data is copied in from a buffer. */
final class ReadOnlyImage extends ImageAllocation {
    ReadOnlyImage(StressDevice device, long bytes) {
        super(device, Image.Access.READ_ONLY, bytes);
    }

    @Override
    Touch touch() {
        return new Touch(
                "read_only image2d_t object#",
                "words[#] = as_ulong2(read_imageui(object#, (int2)(0, 0))).x;",
                device.limits().readImageArguments());
    }

    @Override
    void fill(DataPattern pattern, long offset, long length, Buffer staging) {
        for (long at = offset; at < offset + length; at += staging.bytes()) {
            long part = Math.min(staging.bytes(), offset + length - at);
            device.filler.fill(device.queue, staging, pattern.from(at), 0, part);
            device.queue.copy(staging, image, rows(at), rows(part));
        }
    }

    @Override
    void check(Checker checker, DataPattern pattern, long offset, long length, Buffer staging) {
        checker.launch(device.imageKernel("check_image"), image, widthBits(), pattern, offset, length);
    }
}
