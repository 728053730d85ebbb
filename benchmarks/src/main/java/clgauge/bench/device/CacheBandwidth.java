package clgauge.bench.device;

import clgauge.bench.Bounds;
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
import clgauge.opencl.Kernel;
import clgauge.opencl.WorkSize;
import java.util.List;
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
 * compute unit counts with its own size, and not with that of all its kind. Every word that is read goes into a sum that the host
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

    private Buffer buffer;
    private int width;
    private long chunkBytes;
    private int[] chunkSums;

    @Initializer
    @Override
    protected void open() {
        long bytes = MemoryNeed.workingSet(device(), threads, size);
        buffer = filled(bytes);
        width = onGpu() ? 4 : 16;
        chunkBytes = Math.min(
                Long.lowestOneBit(bytes),
                onGpu() ? kernel("read_set", width).groupSize() * width * Integer.BYTES : CPU_CHUNK_BYTES);
        chunkSums = oncePerRun(
                int[].class,
                () -> LongStream.range(0, bytes / chunkBytes)
                        .parallel()
                        .mapToInt(chunk -> (int) sum(chunk * chunkBytes, (chunk + 1) * chunkBytes))
                        .toArray());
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
        int chunks = chunkSums.length;
        int chunkWords = (int) chunkBytes / (width * Integer.BYTES);
        int groupSize = onGpu() ? chunkWords : 1;
        int groups = (int) device().limits().computeUnits() * (onGpu() ? GPU_ITEMS_PER_UNIT / groupSize : 1);
        int step = IntStream.iterate(groups, next -> next + 1)
                        .filter(next -> ArithmeticUtils.gcd(next, chunks) == 1)
                        .findFirst()
                        .orElseThrow()
                % chunks;
        // Each launch starts at the same place, so it must go round the ring, or the next would find its chunks in a
        // cache.
        int reads = Math.max(1 << effort, chunks / groups) | 1;
        Kernel kernel = kernel("read_set", width);
        kernel.set(1, buffer);
        kernel.set(2, reads);
        kernel.set(3, chunkWords);
        kernel.set(4, step * chunkWords);
        kernel.set(5, chunks * chunkWords);
        long items = (long) groups * groupSize;
        return new Work(
                kernel,
                WorkSize.inGroups(items, groupSize),
                items,
                (double) groups * reads * (double) chunkBytes,
                expectedSum(groups, reads, step));
    }

    private int expectedSum(int groups, int reads, int step) {
        int chunks = chunkSums.length;
        int sum = groups * (reads / chunks) * IntStream.of(chunkSums).sum();
        for (int read = 0, first = 0; read < reads % chunks; read++, first = (first + step) % chunks) {
            for (int group = 0; group < groups; group++) {
                sum += chunkSums[(first + group) % chunks];
            }
        }
        return sum;
    }

    @Benchmark
    public void read() {
        runBatch();
    }
}
