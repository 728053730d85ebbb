package clgauge.stress;

import clgauge.opencl.Buffer;
import clgauge.opencl.HostMemory;
import clgauge.opencl.Image;
import clgauge.opencl.ImageFormat;
import clgauge.opencl.Kernel;
import clgauge.opencl.MemoryObject;
import clgauge.opencl.Resource;
import clgauge.opencl.WorkSize;
import clgauge.pattern.DataPattern;
import clgauge.pattern.PatternFiller;

/** One object under test, seen as a run of bytes. Offsets and lengths are whole rows for an image. */
final class Allocation implements Resource {
    private final Rig rig;
    private final StressTest.Kind kind;
    private final long bytes;
    private final MemoryObject memory;

    Allocation(Rig rig, StressTest.Kind kind, long bytes) {
        this.rig = rig;
        this.kind = kind;
        this.bytes = bytes;
        long width = Layout.imageWidth(rig.limits());
        memory = kind == StressTest.Kind.BUFFER
                ? rig.context.buffer(bytes)
                : new Image(
                        rig.context,
                        kind == StressTest.Kind.READ_IMAGE ? Image.Access.READ_ONLY : Image.Access.WRITE_ONLY,
                        ImageFormat.RGBA_UINT32,
                        width,
                        bytes / (width * Layout.PIXEL_BYTES));
    }

    long bytes() {
        return bytes;
    }

    MemoryObject memory() {
        return memory;
    }

    private static long rows(Image image, long length) {
        return length / (image.width() * Layout.PIXEL_BYTES);
    }

    private static long widthBits(Image image) {
        return Long.numberOfTrailingZeros(image.width());
    }

    void write(long offset, HostMemory source, boolean blocking) {
        if (memory instanceof Image image) {
            rig.queue.write(image, rows(image, offset), source, blocking);
        } else {
            rig.queue.write((Buffer) memory, offset, source, blocking, null);
        }
    }

    void read(long offset, HostMemory destination, boolean blocking) {
        if (memory instanceof Image image) {
            rig.queue.read(image, rows(image, offset), destination, blocking);
        } else {
            rig.queue.read((Buffer) memory, offset, destination, blocking, null);
        }
    }

    /** Enqueues a fill on the device. No kernel may write a read-only image, so that goes through {@code staging}. */
    void fill(DataPattern pattern, long offset, long length, Buffer staging) {
        if (!(memory instanceof Image image)) {
            rig.filler.fill(rig.queue, (Buffer) memory, pattern, offset, length);
        } else if (kind == StressTest.Kind.WRITE_IMAGE) {
            Kernel fill = rig.imageKernel("fill_image");
            long blocks = length / PatternFiller.BLOCK;
            fill.with(image, widthBits(image), pattern.key(), offset / PatternFiller.BLOCK, blocks);
            rig.queue.launch(fill, WorkSize.inGroups(blocks, fill.groupSize()));
        } else {
            for (long at = offset; at < offset + length; at += staging.bytes()) {
                long part = Math.min(staging.bytes(), offset + length - at);
                rig.filler.fill(rig.queue, staging, pattern.from(at), 0, part);
                rig.queue.copy(staging, image, rows(image, at), rows(image, part));
            }
        }
    }

    /** Enqueues a check on the device. No kernel may read a write-only image, so that goes through {@code staging}. */
    void check(Checker checker, DataPattern pattern, long offset, long length, Buffer staging) {
        if (!(memory instanceof Image image)) {
            checker.launch(rig.bufferCheck(), memory, 0, pattern, offset, length);
        } else if (kind == StressTest.Kind.READ_IMAGE) {
            checker.launch(rig.imageKernel("check_image"), image, widthBits(image), pattern, offset, length);
        } else {
            for (long at = offset; at < offset + length; at += staging.bytes()) {
                long part = Math.min(staging.bytes(), offset + length - at);
                rig.queue.copy(image, rows(image, at), rows(image, part), staging);
                checker.launch(rig.bufferCheck(), staging, at / PatternFiller.BLOCK, pattern, at, part);
            }
        }
    }

    @Override
    public void close() {
        memory.close();
    }
}
