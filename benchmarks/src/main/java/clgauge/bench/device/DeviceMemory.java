package clgauge.bench.device;

import static clgauge.harness.declare.Suite.STANDARD;

import clgauge.bench.Bounds;
import clgauge.bench.MemoryNeed;
import clgauge.common.Sizes;
import clgauge.devices.FreeMemory;
import clgauge.harness.declare.Cases;
import clgauge.harness.declare.InRounds;
import clgauge.harness.declare.JmhDefaults;
import clgauge.harness.declare.Measures;
import clgauge.harness.declare.ScorecardRow;
import clgauge.harness.worker.Initializer;
import clgauge.harness.worker.Skip;
import clgauge.model.Bound;
import clgauge.model.DecidedBy;
import clgauge.model.Family;
import clgauge.model.MainMetric;
import clgauge.model.Roof;
import clgauge.opencl.Buffer;
import clgauge.opencl.DeviceInfo;
import clgauge.opencl.Image;
import clgauge.opencl.ImageFormat;
import clgauge.opencl.Kernel;
import clgauge.opencl.WorkSize;
import clgauge.pattern.DataPattern;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;

/**
 * Measures how fast a kernel reads global memory, local memory and images.
 *
 * <p>It times a batch of launches and the wait for them. Every word that is read goes into a sum that the host checks.
 * The buffer and the image hold data that cannot be compressed, and are many times the size of the device's cache where
 * its memory allows. The sums' own traffic is not counted.
 */
@Measures(family = Family.DEVICE, metric = MainMetric.THROUGHPUT)
@InRounds(warmUp = 50, measurement = 40, rehearse = true)
public class DeviceMemory extends JmhDefaults {
    /** Each work-item of the global and image kernels reads this many times, as in memory.cl. */
    private static final int READS = 64;

    public static class Global extends MemoryReading {
        private static final List<Integer> WIDTHS = List.of(2, 4, 16);

        private Buffer buffer;
        private int sum;

        @Override
        protected Bound bound() {
            return Bounds.ofDeviceMemory(context.device());
        }

        @Initializer
        @Override
        protected void open() {
            boolean hidesItsCache = device().limits().sharesHostMemory() && device().type() != DeviceInfo.Type.CPU;
            long bytes = !hidesItsCache
                    ? UncachedSize.assumed(device(), Long.MAX_VALUE)
                    : isRehearsal()
                            ? UncachedSize.assumed(device(), UncachedSize.LEAST_BYTES)
                            : oncePerRun(Long.class, this::sizeBeyondCache);
            MemoryNeed.require(context.device(), threads, 1, bytes, bytes / READS);
            buffer = filled(bytes);
            sum = sum(bytes);
            notes.remark(Sizes.exact(bytes));
            notes.workload(Sizes.exact(bytes));
            super.open();
        }

        /** Memory that comes from the host is slow to get, so each round should take no more of it than it must. */
        private long sizeBeyondCache() {
            long largest =
                    UncachedSize.assumed(device(), Math.max(UncachedSize.LEAST_BYTES, FreeMemory.usableBytes() / 2));
            MemoryNeed.require(device(), threads, 1, largest, largest / READS);
            return new UncachedSize(context, queue, kernel("read_global", 4), READS * 4L * Integer.BYTES)
                    .between(largest, helpers.build(DataPattern.source()));
        }

        @Override
        protected List<String> variants() {
            return WIDTHS.stream().map(width -> "width " + width).toList();
        }

        @Override
        protected Work work(int variant, int effort) {
            Kernel kernel = kernel("read_global", WIDTHS.get(variant));
            kernel.set(1, buffer);
            return new Work(
                    kernel,
                    buffer.bytes() / ((long) READS * Integer.BYTES * WIDTHS.get(variant)),
                    (double) buffer.bytes(),
                    sum);
        }
    }

    /** Each work-item reads runs of 16 neighbouring words, one word at a time, so no two neighbours share a load. */
    public static class Misaligned extends MemoryReading {
        private static final int RUN_BYTES = 64;
        /** This must equal the number in memory.cl. */
        private static final int RUNS = 16;

        private static final List<Integer> GROUP_SIZES = List.of(32, 64, 128, 256);

        private Buffer buffer;
        private int sum;

        @Override
        protected Bound bound() {
            return Bounds.ofDeviceMemory(device());
        }

        @Initializer
        @Override
        protected void open() {
            long bytes = UncachedSize.assumed(device(), 2 * Sizes.GIB);
            MemoryNeed.require(device(), threads, 1, bytes, bytes / READS);
            buffer = filled(bytes);
            sum = sum(bytes);
            notes.remark(Sizes.exact(bytes));
            super.open();
        }

        @Override
        protected List<String> variants() {
            return GROUP_SIZES.stream().map(size -> "groups of " + size).toList();
        }

        @Override
        protected Work work(int variant, int effort) {
            Kernel kernel = kernel("read_misaligned", 1);
            kernel.set(1, buffer);
            long items = buffer.bytes() / RUN_BYTES / RUNS;
            return new Work(
                    kernel,
                    WorkSize.inGroups(items, Math.min(GROUP_SIZES.get(variant), kernel.groupSize())),
                    items,
                    (double) buffer.bytes(),
                    sum);
        }
    }

    public static class Local extends MemoryReading {
        private static final List<Integer> WIDTHS = List.of(1, 4, 16);
        /** This must equal the size of the tile in memory.cl. */
        private static final int TILE_BYTES = 16 * 1024;

        /** Effort goes into reads up to this power of two, then into work-groups. */
        private static final int ROUND_EFFORT = 5;

        private Buffer tile;
        private int sum;

        @Initializer
        @Override
        protected void open() {
            if (context.device().limits().localMemory() < TILE_BYTES) {
                throw new Skip("the device has less than " + Sizes.exact(TILE_BYTES) + " of local memory");
            }
            tile = filled(TILE_BYTES);
            sum = sum(TILE_BYTES);
            super.open();
        }

        @Override
        protected List<String> variants() {
            return WIDTHS.stream().map(width -> "width " + width).toList();
        }

        @Override
        protected int mostEffort() {
            return ROUND_EFFORT + 10;
        }

        @Override
        protected Work work(int variant, int effort) {
            int width = WIDTHS.get(variant);
            Kernel kernel = kernel("read_local", width);
            long reads = 64L << Math.min(effort, ROUND_EFFORT);
            long groups = context.device().limits().computeUnits() << Math.max(0, effort - ROUND_EFFORT);
            // A group reads its tile a whole number of times, however small the group is.
            long sweeps = Math.ceilDiv(reads * kernel.groupSize() * width * Integer.BYTES, TILE_BYTES);
            kernel.set(1, tile);
            kernel.set(2, (int) (sweeps * TILE_BYTES / (kernel.groupSize() * width * Integer.BYTES)));
            kernel.set(3, (int) kernel.groupSize());
            return new Work(kernel, groups * kernel.groupSize(), (double) groups * sweeps * TILE_BYTES, (int)
                    (groups * sweeps * sum));
        }
    }

    public static class Images extends MemoryReading {
        private static final int PIXEL_BYTES = 16;

        private Image image;
        private int sum;

        @Override
        protected Bound bound() {
            return Bounds.ofDeviceMemory(context.device());
        }

        @Initializer
        @Override
        protected void open() {
            DeviceInfo.Limits limits = context.device().limits();
            if (!limits.hasImages()) {
                throw new Skip("the device has no image support");
            }
            long width = Long.highestOneBit(Math.min(8192, limits.imageWidth()));
            long bytes =
                    UncachedSize.assumed(device(), Math.min(Sizes.GIB, width * limits.imageHeight() * PIXEL_BYTES));
            MemoryNeed.require(context.device(), threads, 2, bytes, 0);
            image = resources.own(new Image(
                    context, Image.Access.READ_ONLY, ImageFormat.RGBA_UINT32, width, bytes / width / PIXEL_BYTES));
            queue.copy(filled(bytes), image, 0, image.height());
            notes.workload(image.width() + " x " + image.height());
            sum = sum(bytes);
            super.open();
        }

        @Override
        protected List<String> variants() {
            return List.of(image.width() + " x " + image.height() + " pixels of four 32-bit channels");
        }

        @Override
        protected Work work(int variant, int effort) {
            Kernel kernel = kernel("read_image", 4);
            kernel.set(1, image);
            kernel.set(2, (int) image.width());
            long pixels = image.width() * image.height();
            return new Work(kernel, pixels / READS, (double) pixels * PIXEL_BYTES, sum);
        }
    }

    @Benchmark
    @Cases(suite = STANDARD)
    @ScorecardRow(label = "Global memory", order = 200, decidedBy = DecidedBy.CARD_MEMORY, roof = Roof.MEMORY)
    public void global(Global state) {
        state.runBatch();
    }

    @Benchmark
    @Cases(suite = STANDARD)
    @ScorecardRow(label = "Local memory", order = 210, decidedBy = DecidedBy.CARD, roof = Roof.MEMORY)
    public void local(Local state) {
        state.runBatch();
    }

    @Benchmark
    @Cases(suite = STANDARD)
    @ScorecardRow(label = "Images", order = 220, decidedBy = DecidedBy.CARD)
    public void image(Images state) {
        state.runBatch();
    }

    @Benchmark
    @ScorecardRow(label = "Global memory, misaligned read", order = 206, decidedBy = DecidedBy.CARD_MEMORY)
    public void misaligned(Misaligned state) {
        state.runBatch();
    }
}
