package clgauge.bench.transfer;

import clgauge.bench.MemoryNeed;
import clgauge.common.Sizes;
import clgauge.harness.declare.Charted;
import clgauge.harness.declare.HasRole;
import clgauge.harness.declare.InRounds;
import clgauge.harness.declare.JmhDefaults;
import clgauge.harness.declare.Measures;
import clgauge.harness.declare.ScorecardRow;
import clgauge.harness.worker.Initializer;
import clgauge.harness.worker.Skip;
import clgauge.model.DecidedBy;
import clgauge.model.Family;
import clgauge.model.MainMetric;
import clgauge.model.Role;
import clgauge.opencl.Buffer;
import clgauge.opencl.DeviceInfo;
import clgauge.opencl.HostMemory;
import clgauge.opencl.Image;
import clgauge.opencl.ImageFormat;
import clgauge.pattern.worker.PatternFiller;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/**
 * Measures blocking reads whose source is not one run of bytes: a two-dimensional image of four 32-bit channels, and the left
 * half of each row of a buffer. Both are about square, and arrive packed.
 *
 * <p>It is timed from the call until the bytes are in the destination, which is poisoned and checked as for a buffer. The source
 * is filled on the device before each iteration.
 */
@Measures(family = Family.TRANSFER, metric = MainMetric.THROUGHPUT)
@Charted(axis = "size")
@InRounds(warmUp = 10, measurement = 20)
public class ShapedRead extends JmhDefaults {
    private static final int PIXEL_BYTES = 16;

    public abstract static class Rows extends Transfer {
        @Param({"pageable", "pinned"})
        public String host;

        @Param({"64KiB", "1MiB", "16MiB", "256MiB"})
        @HasRole(Role.SIZE)
        public String size;

        HostMemory destination;
        long rowBytes;
        long rows;
        private Buffer packed;

        @Override
        HostKind hostKind() {
            return HostKind.of(host);
        }

        abstract void makeSource();

        abstract void fillSource(Buffer from);

        @Initializer
        @Override
        protected void open() {
            long bytes = Sizes.parse(size);
            rowBytes = Long.highestOneBit((long) Math.sqrt((double) bytes * PIXEL_BYTES));
            if (bytes % rowBytes != 0 || rowBytes < PatternFiller.BLOCK || bytes > Sizes.GIB) {
                throw new Skip("the size must be whole rows of " + Sizes.exact(Math.max(rowBytes, PatternFiller.BLOCK))
                        + ", from 256B to 1GiB");
            }
            rows = bytes / rowBytes;
            MemoryNeed.require(device(), threads, 2, 2 * bytes, bytes);
            ReadLane lane = addLane(ReadLane::new, port(queue), bytes);
            packed = lane.buffer;
            destination = lane.chunks[0].memory();
            makeSource();
            notes.remark(rows + " rows of " + Sizes.exact(rowBytes));
        }

        @Override
        protected void beforeIteration() {
            super.beforeIteration();
            fillSource(packed);
            queue.finish();
        }
    }

    public static class Pixels extends Rows {
        private Image image;

        @Initializer
        @Override
        void makeSource() {
            DeviceInfo.Limits limits = device().limits();
            if (rowBytes / PIXEL_BYTES > limits.imageWidth() || rows > limits.imageHeight()) {
                throw new Skip(
                        limits.hasImages()
                                ? "the device allows no image of this size"
                                : "the device has no image support");
            }
            image = resources.own(
                    new Image(context, Image.Access.READ_ONLY, ImageFormat.RGBA_UINT32, rowBytes / PIXEL_BYTES, rows));
        }

        @Override
        void fillSource(Buffer from) {
            queue.copy(from, image, 0, rows);
        }

        void read() {
            queue.read(image, 0, destination, true);
        }
    }

    public static class Rectangle extends Rows {
        private Buffer wide;

        @Initializer
        @Override
        void makeSource() {
            wide = resources.own(context.buffer(2 * rowBytes * rows));
        }

        @Override
        void fillSource(Buffer from) {
            queue.copyToRows(from, wide, rowBytes, 2 * rowBytes);
        }

        void read() {
            queue.readRows(wide, rowBytes, 2 * rowBytes, destination);
        }
    }

    @Benchmark
    @ScorecardRow(label = "Read of an image, pinned", order = 64, decidedBy = DecidedBy.LINK, params = "host=pinned")
    public void image(Pixels state) {
        state.read();
    }

    @Benchmark
    @ScorecardRow(label = "Read of a rectangle, pinned", order = 66, decidedBy = DecidedBy.LINK, params = "host=pinned")
    public void rectangle(Rectangle state) {
        state.read();
    }
}
