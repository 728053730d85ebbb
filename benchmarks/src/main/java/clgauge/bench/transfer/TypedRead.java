package clgauge.bench.transfer;

import static clgauge.harness.declare.Suite.QUICK;
import static clgauge.harness.declare.Suite.STANDARD;

import clgauge.bench.Bounds;
import clgauge.bench.EventClock;
import clgauge.harness.declare.Cases;
import clgauge.harness.declare.ExcludedCases;
import clgauge.harness.declare.InRounds;
import clgauge.harness.declare.Measures;
import clgauge.harness.worker.DeviceBenchmark;
import clgauge.harness.worker.Initializer;
import clgauge.model.Bound;
import clgauge.model.Family;
import clgauge.model.MainMetric;
import clgauge.opencl.Event;
import clgauge.opencl.Queue;
import clgauge.pattern.worker.TypedValues;
import java.time.Duration;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/**
 * Measures reading 16,384 elements of each OpenCL type, as an application that profiles its transfers would.
 *
 * <p>It times a non-blocking read on a profiling queue, and the wait for its event. It does not time the kernel that
 * writes the values, or the check of every element after each iteration.
 */
@Measures(family = Family.TRANSFER, metric = MainMetric.THROUGHPUT)
@InRounds(warmUp = 10, measurement = 20)
public class TypedRead extends DeviceBenchmark {
    @Param({"char", "uchar", "short", "ushort", "int", "uint", "long", "ulong", "half", "float", "struct"})
    public String type;

    @Param({"1", "2", "4", "8", "16"})
    public int width;

    private Queue profiling;
    private TypedValues values;
    private Event event;
    private final SpotCheck spot = new SpotCheck();

    @Initializer
    @Override
    protected void open() {
        profiling = resources.own(context.profilingQueue());
        values = resources.own(new TypedValues(context, helpers::build, type, width));
        notes.bytesPerOperation(values.bytes());
    }

    @Override
    protected Bound bound() {
        return Bounds.ofSmallCommand(context.device());
    }

    @Override
    protected void beforeIteration() {
        values.refill(profiling);
    }

    @Initializer
    @Override
    protected void beforeOperation() {
        event = new Event();
        if (spot.next(values.bytes())) {
            values.poisonByte(spot.position((int) values.bytes()));
        }
    }

    @Benchmark
    @Cases(suite = QUICK, params = "type=float width=4")
    @Cases(suite = STANDARD, params = "type=struct width=1")
    @ExcludedCases("type=struct width=2,4,8,16")
    public void read() {
        values.read(profiling, event);
    }

    @Override
    protected void afterOperation() {
        event.close();
        if (spot.isDue()) {
            values.verifyByte(spot.position((int) values.bytes()));
        }
    }

    @Override
    protected void afterIteration() {
        values.verify();
    }

    @Override
    protected void passOnDeviceClock(Duration time) {
        beforeIteration();
        EventClock.measure(device(), notes, time, clock -> clock.time(own -> values.read(profiling, own)));
        afterIteration();
    }
}
