package clgauge.bench.device;

import clgauge.bench.Bounds;
import clgauge.bench.LongLoops;
import clgauge.bench.MemoryNeed;
import clgauge.common.Sizes;
import clgauge.harness.declare.Charted;
import clgauge.harness.declare.HasRole;
import clgauge.harness.declare.InRounds;
import clgauge.harness.declare.Measures;
import clgauge.harness.worker.Initializer;
import clgauge.model.Bound;
import clgauge.model.Family;
import clgauge.model.MainMetric;
import clgauge.model.Role;
import clgauge.opencl.Buffer;
import clgauge.opencl.HostMemory;
import clgauge.opencl.Kernel;
import clgauge.opencl.WorkSize;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.commons.math3.util.ArithmeticUtils;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/**
 * Measures how fast all compute units together read a working set over and over, against its size. Small sets show the
 * caches, and large ones the memory.
 *
 * <p>It times a batch of launches and the wait for them. Every work-group goes round the whole set, so a cache that belongs to one
 * compute unit counts with its own size, and not with that of all its kind. Each takes a path of its own, so a set that is twice a cache's size is still found there about half the time. Every word that is read goes into a sum that the host
 * checks.
 */
@Measures(family = Family.DEVICE, metric = MainMetric.THROUGHPUT)
@Charted(axis = "size", title = "Read bandwidth against the working set")
@InRounds(warmUp = 30, measurement = 20)
public class CacheBandwidth extends MemoryReading {
    private static final int GPU_ITEMS_PER_UNIT = 2048;
    /** A CPU's prefetcher needs long runs. */
    private static final long CPU_CHUNK_BYTES = 256 * Sizes.KIB;

    @Param({
        "1KiB", "2KiB", "4KiB", "8KiB", "16KiB", "32KiB", "64KiB", "128KiB", "256KiB", "512KiB", "1MiB", "2MiB", "4MiB",
        "8MiB", "16MiB", "32MiB", "64MiB", "128MiB", "256MiB", "512MiB", "1GiB"
    })
    @HasRole(Role.SIZE)
    public String size;

    private Kernel kernel;
    private int groupSize;
    private int[] steps;
    private int width;
    private long chunkBytes;
    private int[] chunkSums;

    @Initializer
    @Override
    protected void open() {
        LongLoops.require(device());
        long bytes = MemoryNeed.workingSet(device(), threads, size);

        width = onGpu() ? 4 : 16;
        kernel = kernel("read_set", width);
        chunkBytes = Math.min(
                Long.lowestOneBit(bytes), onGpu() ? kernel.groupSize() * width * Integer.BYTES : CPU_CHUNK_BYTES);
        chunkSums = oncePerRun(
                int[].class,
                () -> LongStream.range(0, bytes / chunkBytes)
                        .parallel()
                        .mapToInt(chunk -> (int) sum(chunk * chunkBytes, (chunk + 1) * chunkBytes))
                        .toArray());
        int chunks = chunkSums.length;
        int chunkWords = (int) chunkBytes / (width * Integer.BYTES);
        groupSize = onGpu() ? chunkWords : 1;
        // The seed is fixed, so that every run takes the same paths.
        steps = new SplittableRandom(1)
                .ints(0, chunks)
                .filter(step -> ArithmeticUtils.gcd(step, chunks) == 1)
                .limit(device().limits().computeUnits() * (onGpu() ? GPU_ITEMS_PER_UNIT / groupSize : 1))
                .toArray();
        HostMemory table = HostMemory.heap(new byte[steps.length * Integer.BYTES]);
        table.bytes().asIntBuffer().put(steps);
        Buffer onDevice = resources.own(context.buffer(table.size()));
        queue.write(onDevice, 0, table);
        kernel.set(1, filled(bytes));
        kernel.set(2, onDevice);
        kernel.set(4, chunkWords);
        kernel.set(5, chunks * chunkWords);
        super.open();
    }

    @Override
    protected Bound bound() {
        return Bounds.ofDeviceMemory(device());
    }

    @Override
    protected List<String> variants() {
        return List.of("width " + width);
    }

    @Override
    protected int mostEffort() {
        return 24;
    }

    @Override
    protected Work work(int variant, int effort) {
        // Each launch takes the same paths, so it must read as much as the set holds, or the next would find its chunks
        // in a cache.
        int reads = Math.max(1 << effort, chunkSums.length / steps.length) | 1;
        kernel.set(3, reads);
        long items = (long) steps.length * groupSize;
        return new Work(
                kernel,
                WorkSize.inGroups(items, groupSize),
                items,
                (double) steps.length * reads * (double) chunkBytes,
                IntStream.of(steps)
                        .parallel()
                        .map(step -> expectedSum(step, reads))
                        .sum());
    }

    private int expectedSum(int step, int reads) {
        int chunks = chunkSums.length;
        int sum = reads < chunks ? 0 : reads / chunks * IntStream.of(chunkSums).sum();
        for (int left = reads % chunks, at = step; left > 0; left--, at += at + step < chunks ? step : step - chunks) {
            sum += chunkSums[at];
        }
        return sum;
    }

    @Benchmark
    public void read() {
        runBatch();
    }
}
