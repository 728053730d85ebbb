package clgauge.stress.worker;

import clgauge.opencl.HostMemory;
import clgauge.opencl.Image;
import clgauge.opencl.ImageFormat;
import clgauge.stress.capacity.Layout;

/** An image whose offsets and lengths are whole rows. */
abstract class ImageAllocation extends Allocation {
    /** A pixel holds two words, and the width is a power of two. */
    static final String PIXEL = "(int2)((int)((word) / 2 & ((1UL << geometry) - 1)), (int)((word) / 2 >> geometry))";

    interface Part {
        void enqueue(long offset, long length);
    }

    final Image image;

    ImageAllocation(SweepKernels kernels, Image.Access access, int number, long bytes) {
        super(kernels, number, bytes);
        long width = Layout.imageWidth(device.limits());
        image = new Image(device.context, access, ImageFormat.RGBA_UINT32, width, bytes / (width * Layout.PIXEL_BYTES));
    }

    @Override
    final Image memory() {
        return image;
    }

    private long rows(long length) {
        return length / (image.width() * Layout.PIXEL_BYTES);
    }

    final void launch(SweepKernels.Access access, Step step) {
        kernels.launch(access, image, Long.numberOfTrailingZeros(image.width()), step, step.offset(), step.length());
    }

    /** Cuts a range into parts that fit the staging buffer. */
    final void inParts(long offset, long length, Part part) {
        for (long at = offset; at < offset + length; at += kernels.staging.bytes()) {
            part.enqueue(at, Math.min(kernels.staging.bytes(), offset + length - at));
        }
    }

    final void toStaging(long offset, long length) {
        device.queue.copy(image, rows(offset), rows(length), kernels.staging);
    }

    final void fromStaging(long offset, long length) {
        device.queue.copy(kernels.staging, image, rows(offset), rows(length));
    }

    @Override
    final boolean checksAndWritesAtOnce() {
        return false;
    }

    @Override
    final void copy(long from, long to, long length) {
        inParts(from, length, (offset, part) -> {
            toStaging(offset, part);
            fromStaging(offset - from + to, part);
        });
    }

    @Override
    final void pull(long offset, long length) {
        inParts(offset, length, this::toStaging);
    }

    @Override
    final void write(long offset, HostMemory source, boolean blocking) {
        device.queue.write(image, rows(offset), source, blocking);
    }

    @Override
    final void read(long offset, HostMemory destination, boolean blocking) {
        device.queue.read(image, rows(offset), destination, blocking);
    }
}
