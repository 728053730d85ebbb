package clgauge.bench;

import static clgauge.harness.Suite.QUICK;

import clgauge.common.Text;
import clgauge.harness.Cases;
import clgauge.harness.InRounds;
import clgauge.harness.worker.Gauge;
import clgauge.harness.worker.Initializer;
import clgauge.model.Bound;
import clgauge.opencl.Event;
import clgauge.opencl.Kernel;
import clgauge.opencl.Program;
import clgauge.opencl.Queue;
import clgauge.opencl.WorkSize;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Warmup;

/**
 * What it costs to launch a kernel that does next to nothing.
 *
 * <p>Timed: from the enqueue until the queue has finished. The kernel counts its launches, and the count is checked
 * after each iteration. {@code queued_to_start} is on the device's clock, from a later pass on a profiling queue,
 * because profiling slows a launch.
 */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 1, time = 250, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 2, time = 100, timeUnit = TimeUnit.MILLISECONDS)
@InRounds(warmUp = 10, measurement = 20)
public class KernelLaunch extends Gauge {
    private static final WorkSize ONE_ITEM = WorkSize.inGroups(1, 1);

    private Kernel kernel;
    private Totals count;
    private int launches;

    @Initializer
    @Override
    protected void open() {
        count = resources.own(new Totals(context, queue, 1));
        Program program = resources.own(context.build(Text.resource(KernelLaunch.class, "launch.cl"), ""));
        kernel = resources.own(program.kernel("count")).with(count.buffer());
    }

    @Override
    protected Bound bound() {
        return Bounds.ofSmallCommand(context.device());
    }

    @Override
    protected void beforeIteration() {
        count.reset();
        launches = 0;
    }

    @Benchmark
    @Cases(suite = QUICK)
    public void roundTrip() {
        queue.launch(kernel, ONE_ITEM);
        queue.finish();
    }

    @Override
    protected void afterOperation() {
        launches++;
    }

    @Override
    protected void afterIteration() {
        count.require(launches, "the count of launches");
    }

    @Override
    protected void passOnDeviceClock(Duration time) {
        beforeIteration();
        EventClock clock = new EventClock();
        LongStream.Builder delays = LongStream.builder();
        try (Queue profiling = context.profilingQueue()) {
            for (long start = System.nanoTime();
                    launches < 4 || System.nanoTime() - start < time.toNanos();
                    launches++) {
                Event.Timestamps times = clock.time(event -> {
                    profiling.launch(kernel, ONE_ITEM, event);
                    profiling.finish();
                });
                delays.add(times.started() - times.queued());
            }
        }
        afterIteration();
        if (clock.isReal(notes)) {
            // The first quarter is the new queue's warm-up.
            notes.distribution(
                    "queued_to_start", delays.build().skip(launches / 4).toArray());
        }
    }
}
