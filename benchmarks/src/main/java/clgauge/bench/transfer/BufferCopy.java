package clgauge.bench.transfer;

import static clgauge.harness.declare.Suite.STANDARD;

import clgauge.bench.Bounds;
import clgauge.bench.EventClock;
import clgauge.bench.MemoryNeed;
import clgauge.common.Sizes;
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
import clgauge.opencl.Queue;
import clgauge.pattern.DataPattern;
import clgauge.pattern.worker.PatternFiller;
import java.time.Duration;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/**
 * Measures how fast the device copies one of its buffers into another.
 *
 * <p>It times the call, and the wait until it has finished. Each byte counts once, though it is both read and written.
 * It does not time giving both buffers new, different data before each iteration, or reading the destination back
 * after.
 */
@Measures(family = Family.TRANSFER, metric = MainMetric.THROUGHPUT)
@Charted(axis = "size")
@InRounds(warmUp = 10, measurement = 20)
public class BufferCopy extends DeviceBenchmark {
    @Param({"4KiB", "1MiB", "16MiB", "512MiB"})
    @HasRole(Role.SIZE)
    public String size;

    private long bytes;
    private Buffer source;
    private Buffer destination;
    private PatternFiller filler;
    private DestinationCheck check;
    private DataPattern pattern = DataPattern.random();

    @Initializer
    @Override
    protected void open() {
        bytes = Sizes.parse(size);
        long blocks = PatternFiller.wholeBlocks(bytes);
        MemoryNeed.require(context.device(), threads, 2, blocks, 0);
        notes.bytesPerOperation(bytes);
        source = resources.own(context.buffer(blocks));
        destination = resources.own(context.buffer(blocks));
        filler = resources.own(new PatternFiller(helpers.build(DataPattern.source())));
        check = new DestinationCheck(queue, destination, bytes);
    }

    @Override
    protected Bound bound() {
        return bytes > Sizes.MIB * 16
                ? Bounds.ofDeviceMemory(context.device())
                : Bounds.ofSmallCommand(context.device());
    }

    @Override
    protected void beforeIteration() {
        pattern = DataPattern.random();
        filler.fill(queue, source, pattern);
        filler.fill(queue, destination, DataPattern.random());
        queue.finish();
    }

    @Override
    protected void beforeOperation() {
        check.poisonSpot(pattern);
    }

    @Benchmark
    @Cases(suite = STANDARD, params = "size=512MiB")
    @ScorecardRow(label = "Copy on the device, a byte counted once", order = 230, decidedBy = DecidedBy.CARD_MEMORY)
    public void copy() {
        queue.copy(source, destination, bytes, null);
        queue.finish();
    }

    @Override
    protected void afterOperation() {
        check.verifySpot(pattern);
    }

    @Override
    protected void afterIteration() {
        check.verify(pattern);
    }

    @Override
    protected void passOnDeviceClock(Duration time) {
        try (Queue profiling = context.profilingQueue()) {
            EventClock.measure(device(), notes, time, clock -> {
                beforeOperation();
                clock.time(event -> profiling.copy(source, destination, bytes, event));
                afterOperation();
            });
        }
    }
}
