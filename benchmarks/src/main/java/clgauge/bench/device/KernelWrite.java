package clgauge.bench.device;

import static clgauge.harness.declare.Suite.STANDARD;

import clgauge.bench.Bounds;
import clgauge.bench.MemoryNeed;
import clgauge.bench.Totals;
import clgauge.common.Sizes;
import clgauge.common.Text;
import clgauge.harness.declare.Cases;
import clgauge.harness.declare.InRounds;
import clgauge.harness.declare.JmhDefaults;
import clgauge.harness.declare.Measures;
import clgauge.harness.declare.ScorecardRow;
import clgauge.harness.worker.Initializer;
import clgauge.model.Bound;
import clgauge.model.DecidedBy;
import clgauge.model.Family;
import clgauge.model.MainMetric;
import clgauge.opencl.Buffer;
import clgauge.opencl.Kernel;
import clgauge.opencl.Program;
import clgauge.opencl.WorkSize;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;

/**
 * Measures how fast a kernel writes global memory: with neighbouring work-items at neighbouring words; misaligned, where each
 * writes 16 words of its own one at a time; and as STREAM's triad, {@code a = b + k * c} on floats, whose three arrays all count.
 *
 * <p>It times a batch of launches and the wait for them. The buffers are many times the size of the device's cache where its memory
 * allows. Each iteration writes other values, and a second kernel then checks every word.
 */
@Measures(family = Family.DEVICE, metric = MainMetric.THROUGHPUT)
@InRounds(warmUp = 50, measurement = 40, rehearse = true)
public class KernelWrite extends JmhDefaults {
    // These three must match write.cl.
    private static final int RUN = 16;
    private static final int ITEMS_PER_TOTAL = 16384;
    private static final int CHECKS = 64;

    public abstract static class Writing extends KernelRate {
        /** A triad's sums stay exact up to this factor. */
        private static final int MOST_KEY = 1000;

        private final String kernelName;
        /** These are the output, then the inputs. */
        private final List<Buffer> buffers = new ArrayList<>();

        private final int bufferCount;

        private Kernel writer;
        private Kernel checker;
        private Totals right;
        private int key = ThreadLocalRandom.current().nextInt(MOST_KEY);

        Writing(String kernelName, int bufferCount) {
            this.kernelName = kernelName;
            this.bufferCount = bufferCount;
        }

        /** A GPU's widest store has four words, and a CPU's a whole line. */
        private int width() {
            return onGpu() ? 4 : 16;
        }

        protected int wordsPerItem() {
            return width();
        }

        protected List<Integer> groupSizes() {
            return List.of(256);
        }

        private long vectors() {
            return buffers.get(0).bytes() / Integer.BYTES / width();
        }

        @Initializer
        @Override
        protected void open() {
            long bytes = UncachedSize.assumed(device(), 2 * Sizes.GIB);
            MemoryNeed.require(device(), threads, bufferCount, bytes, 0);
            IntStream.range(0, bufferCount).forEach(_ -> buffers.add(resources.own(context.buffer(bytes))));
            Program program = resources.own(context.build(
                    "#define WIDTH " + width() + "\n" + Text.resource(KernelWrite.class, "write.cl"), ""));
            writer = resources.own(program.kernel(kernelName));
            writer.set(1, buffers.get(0));
            if (isTriad()) {
                Kernel filler = resources.own(program.kernel("fill_terms")).with(buffers.get(1), buffers.get(2));
                queue.launch(filler, WorkSize.inGroups(vectors(), filler.groupSize()));
                writer.set(3, buffers.get(1));
                writer.set(4, buffers.get(2));
            }
            right = resources.own(new Totals(context, queue, vectors() / CHECKS));
            checker = resources.own(program.kernel("count_right"));
            notes.remark(Sizes.exact(bytes));
            notes.workload(Sizes.exact(bytes));
            super.open();
        }

        private boolean isTriad() {
            return bufferCount > 1;
        }

        @Override
        protected Bound bound() {
            return Bounds.ofDeviceMemory(device());
        }

        @Override
        protected List<String> variants() {
            return groupSizes().stream().map(size -> "groups of " + size).toList();
        }

        @Override
        protected int mostEffort() {
            return 0;
        }

        @Override
        protected String rateUnit() {
            return "GB/s";
        }

        @Override
        protected Work work(int variant, int effort) {
            long bytes = buffers.get(0).bytes();
            long items = bytes / Integer.BYTES / wordsPerItem();
            long totals = Math.ceilDiv(items, ITEMS_PER_TOTAL);
            return new Work(
                    writer,
                    WorkSize.inGroups(items, Math.min(groupSizes().get(variant), writer.groupSize())),
                    totals,
                    (double) bytes * bufferCount,
                    (int) totals);
        }

        @Override
        protected void beforeIteration() {
            key = key % MOST_KEY + 1;
            writer.set(2, key);
            super.beforeIteration();
        }

        @Override
        protected void afterIteration() {
            super.afterIteration();
            right.reset();
            queue.launch(
                    checker.with(right.buffer(), buffers.get(0), key, isTriad() ? 1 : 0),
                    WorkSize.inGroups(vectors() / CHECKS, checker.groupSize()));
            right.require((int) vectors(), "the count of right vectors after " + kernelName);
        }
    }

    public static class Global extends Writing {
        public Global() {
            super("write_global", 1);
        }
    }

    public static class Triad extends Writing {
        public Triad() {
            super("write_triad", 3);
        }
    }

    public static class Misaligned extends Writing {
        public Misaligned() {
            super("write_misaligned", 1);
        }

        @Override
        protected int wordsPerItem() {
            return RUN;
        }

        @Override
        protected List<Integer> groupSizes() {
            return List.of(64, 256);
        }
    }

    @Benchmark
    @Cases(suite = STANDARD)
    @ScorecardRow(label = "Global memory, write", order = 202, decidedBy = DecidedBy.CARD_MEMORY)
    public void global(Global state) {
        state.runBatch();
    }

    @Benchmark
    @Cases(suite = STANDARD)
    @ScorecardRow(label = "Global memory, triad", order = 204, decidedBy = DecidedBy.CARD_MEMORY)
    public void triad(Triad state) {
        state.runBatch();
    }

    @Benchmark
    @ScorecardRow(label = "Global memory, misaligned write", order = 208, decidedBy = DecidedBy.CARD_MEMORY)
    public void misaligned(Misaligned state) {
        state.runBatch();
    }
}
