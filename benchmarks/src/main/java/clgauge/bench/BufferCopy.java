package clgauge.bench;

import static clgauge.harness.Suite.STANDARD;

import clgauge.common.Sizes;
import clgauge.harness.Cases;
import clgauge.harness.InRounds;
import clgauge.harness.worker.Gauge;
import clgauge.harness.worker.Initializer;
import clgauge.model.Bound;
import clgauge.opencl.Buffer;
import clgauge.opencl.Queue;
import clgauge.pattern.DataPattern;
import clgauge.pattern.PatternFiller;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Warmup;

/**
 * How fast the device copies one of its buffers into another.
 *
 * <p>Timed: the call, and the wait until it has finished. Each byte counts once, though it is both read and written.
 * Not timed: giving both buffers new, different data before each iteration, and reading the destination back after.
 */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 1, time = 250, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 2, time = 100, timeUnit = TimeUnit.MILLISECONDS)
@InRounds(warmUp = 10, measurement = 20)
public class BufferCopy extends Gauge {
    @Param({"4KiB", "1MiB", "16MiB", "512MiB"})
    public String size;

    private long bytes;
    private Buffer source;
    private Buffer destination;
    private PatternFiller filler;
    private DeviceSide check;
    private DataPattern pattern = DataPattern.random();

    @Initializer
    @Override
    protected void open() {
        bytes = Sizes.parse(size);
        long blocks = PatternFiller.wholeBlocks(bytes);
        Room.require(context.device(), threads, 2, blocks, 0);
        notes.bytesPerOperation(bytes);
        source = resources.own(context.buffer(blocks));
        destination = resources.own(context.buffer(blocks));
        filler = resources.own(new PatternFiller(helpers.build(DataPattern.source())));
        check = new DeviceSide(queue, destination, bytes);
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
            EventClock.measure(notes, time, clock -> {
                beforeOperation();
                clock.time(event -> profiling.copy(source, destination, bytes, event));
                afterOperation();
            });
        }
    }
}
