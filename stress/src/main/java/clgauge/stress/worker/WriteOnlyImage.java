package clgauge.stress.worker;

import clgauge.opencl.Buffer;
import clgauge.opencl.Image;
import clgauge.opencl.Kernel;
import clgauge.opencl.WorkSize;
import clgauge.pattern.DataPattern;
import clgauge.pattern.worker.PatternFiller;

/** An image that kernels may only write, so its data is copied out to a buffer to be checked. */
final class WriteOnlyImage extends ImageAllocation {
    WriteOnlyImage(StressDevice device, long bytes) {
        super(device, Image.Access.WRITE_ONLY, bytes);
    }

    @Override
    Touch touch() {
        return new Touch(
                "write_only image2d_t object#",
                "write_imageui(object#, (int2)(0, 0), as_uint4(PATTERN(words[#], (ulong2)(0, 1)))); words[#] = PATTERN(words[#], 0);",
                device.limits().writeImageArguments());
    }

    @Override
    void fill(DataPattern pattern, long offset, long length, Buffer staging) {
        Kernel fill = device.imageKernel("fill_image");
        long blocks = length / PatternFiller.BLOCK;
        fill.with(image, widthBits(), pattern.key(), offset / PatternFiller.BLOCK, blocks);
        device.queue.launch(fill, WorkSize.inGroups(blocks, fill.groupSize()));
    }

    @Override
    void check(Checker checker, DataPattern pattern, long offset, long length, Buffer staging) {
        for (long at = offset; at < offset + length; at += staging.bytes()) {
            long part = Math.min(staging.bytes(), offset + length - at);
            device.queue.copy(image, rows(at), rows(part), staging);
            checker.launch(device.bufferCheck(), staging, at / PatternFiller.BLOCK, pattern, at, part);
        }
    }
}
