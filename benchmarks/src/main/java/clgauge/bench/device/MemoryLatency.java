package clgauge.bench.device;

import static clgauge.harness.declare.Suite.STANDARD;

import clgauge.bench.Bounds;
import clgauge.bench.LongLoops;
import clgauge.bench.MemoryNeed;
import clgauge.bench.Totals;
import clgauge.common.Sizes;
import clgauge.common.Text;
import clgauge.harness.declare.Cases;
import clgauge.harness.declare.Charted;
import clgauge.harness.declare.HasRole;
import clgauge.harness.declare.InRounds;
import clgauge.harness.declare.Measures;
import clgauge.harness.declare.ScorecardRow;
import clgauge.harness.worker.DeviceBenchmark;
import clgauge.harness.worker.Initializer;
import clgauge.model.Bound;
import clgauge.model.DecidedBy;
import clgauge.model.Family;
import clgauge.model.MainMetric;
import clgauge.model.Role;
import clgauge.opencl.Buffer;
import clgauge.opencl.DeviceInfo;
import clgauge.opencl.HostMemory;
import clgauge.opencl.Kernel;
import clgauge.opencl.Program;
import clgauge.opencl.WorkSize;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/**
 * Measures how long one load takes when its address comes from the load before, against the size of the working set.
 *
 * <p>It times a launch in which one work-item follows a chain through every 64-byte line of the set, in an order that no
 * prefetcher can guess. The figure includes working out the address, and missing the address translation's cache. Each launch goes on
 * where the last one ended, so a large set never comes from a cache. The host checks where the chain stands.
 */
@Measures(family = Family.DEVICE, metric = MainMetric.LATENCY)
@Charted(axis = "size", title = "Latency of a load against the working set")
@InRounds(warmUp = 10, measurement = 20)
public class MemoryLatency extends DeviceBenchmark {
    private static final int LINE_WORDS = 16;
    private static final int LINE_BYTES = LINE_WORDS * Integer.BYTES;
    /** A launch may find its compute unit's own caches empty, so it first fetches a set that could fit them. */
    private static final long FETCHED_EACH_LAUNCH = Sizes.MIB;
    /** Lines further back than this are in no cache, so they need no fetching. */
    private static final long LARGEST_CACHE = 256 * Sizes.MIB;
    /** A launch's own cost is under a hundredth of this. */
    private static final double LAUNCH_NANOSECONDS = 8e6;
    /** The cap ends the tuning even if a launch never takes long enough. */
    private static final int MOST_LOADS = 1 << 24;

    @Param({
        "1KiB", "2KiB", "4KiB", "8KiB", "16KiB", "32KiB", "64KiB", "128KiB", "256KiB", "512KiB", "1MiB", "2MiB", "4MiB",
        "8MiB", "16MiB", "32MiB", "64MiB", "128MiB", "256MiB", "512MiB", "1GiB"
    })
    @HasRole(Role.SIZE)
    public String size;

    private final HostMemory found = HostMemory.pageable(2 * Integer.BYTES);
    private Kernel chase;
    private WorkSize oneGroup;
    private Buffer state;
    private int lines;
    private int loadsPerLaunch;
    private long loads;

    @Initializer
    @Override
    protected void open() {
        LongLoops.require(device());
        long bytes = MemoryNeed.workingSet(device(), threads, size);
        lines = (int) (bytes / LINE_BYTES);
        Buffer memory = resources.own(context.buffer(bytes));
        Program program = resources.own(context.build(Text.resource(MemoryLatency.class, "latency.cl"), ""));
        Kernel link = resources.own(program.kernel("link_chain")).with(memory, lines);
        queue.launch(link, WorkSize.inGroups(lines, link.groupSize()));

        state = resources.own(context.buffer(found.size()));
        found.bytes().putInt(0, line(0, lines) * LINE_WORDS);
        queue.write(state, 0, found);
        chase = resources.own(program.kernel("chase")).with(state, memory, lines, (int)
                Math.min(lines, LARGEST_CACHE / LINE_BYTES));
        long groupSize = device().type() == DeviceInfo.Type.GPU ? chase.groupSize() : 1;
        oneGroup = WorkSize.inGroups(groupSize, groupSize);
        timeOf(0);
        chase.set(3, bytes <= FETCHED_EACH_LAUNCH ? lines : 0);
        use(oncePerRun(Integer.class, this::tune));
        notes.serialLoadsPerOperation(loadsPerLaunch);
    }

    private void use(int count) {
        loadsPerLaunch = count;
        chase.set(4, count);
    }

    private long timeOf(int count) {
        use(count);
        long start = System.nanoTime();
        load();
        afterOperation();
        return System.nanoTime() - start;
    }

    // Each count is timed twice, since one launch may be disturbed.
    @SuppressWarnings("DistinctVarargsChecker")
    private int tune() {
        int count = 1024;
        while (count < MOST_LOADS && Math.min(timeOf(count), timeOf(count)) < LAUNCH_NANOSECONDS) {
            count *= 2;
        }
        // The count is odd, so that a launch does not end where it began.
        return count + 1;
    }

    /** Returns which line comes at this place of the chain. {@code latency.cl} has its twin. */
    static int line(int place, int lines) {
        int bits = Integer.SIZE - Integer.numberOfLeadingZeros(lines - 1);
        int line = place;
        do {
            for (int round = 0; round < 3; round++) {
                line = (line * 0x9E3779B1 + 1) & ((1 << bits) - 1);
                line ^= line >>> ((bits + 1) / 2);
            }
        } while (line >= lines);
        return line;
    }

    @Override
    protected Bound bound() {
        return Bounds.ofArithmetic(device());
    }

    @Benchmark
    @Cases(suite = STANDARD, params = "size=1KiB,4KiB,16KiB,64KiB,256KiB,1MiB,4MiB,16MiB,64MiB,512MiB")
    @ScorecardRow(label = "Latency", order = 240, decidedBy = DecidedBy.CARD, sweep = true)
    public void load() {
        queue.launch(chase, oneGroup);
        queue.finish();
    }

    @Override
    protected void afterOperation() {
        loads += loadsPerLaunch;
    }

    @Override
    protected void afterIteration() {
        queue.read(state, 0, found);
        Totals.require((int) loads, found.bytes().getInt(Integer.BYTES), "the count of loads");
        Totals.require(
                line((int) (loads % lines), lines) * LINE_WORDS, found.bytes().getInt(0), "the place in the chain");
    }
}
