package clgauge.stress.worker;

import clgauge.opencl.HostMemory;
import clgauge.opencl.Image;
import clgauge.opencl.ImageFormat;
import clgauge.stress.capacity.Layout;

/** An image whose offsets and lengths are whole rows. */
abstract class ImageAllocation extends Allocation {
    final Image image;

    ImageAllocation(StressDevice device, Image.Access access, long bytes) {
        super(device, bytes);
        long width = Layout.imageWidth(device.limits());
        image = new Image(device.context, access, ImageFormat.RGBA_UINT32, width, bytes / (width * Layout.PIXEL_BYTES));
    }

    @Override
    final Image memory() {
        return image;
    }

    final long rows(long length) {
        return length / (image.width() * Layout.PIXEL_BYTES);
    }

    final long widthBits() {
        return Long.numberOfTrailingZeros(image.width());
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
