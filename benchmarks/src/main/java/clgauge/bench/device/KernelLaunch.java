package clgauge.bench.device;

import static clgauge.harness.declare.Suite.QUICK;

import clgauge.bench.Bounds;
import clgauge.bench.EventClock;
import clgauge.bench.Totals;
import clgauge.common.Text;
import clgauge.harness.declare.Cases;
import clgauge.harness.declare.InRounds;
import clgauge.harness.declare.Measures;
import clgauge.harness.declare.ScorecardRow;
import clgauge.harness.worker.DeviceBenchmark;
import clgauge.harness.worker.Initializer;
import clgauge.model.Bound;
import clgauge.model.DecidedBy;
import clgauge.model.Family;
import clgauge.model.MainMetric;
import clgauge.opencl.Event;
import clgauge.opencl.Kernel;
import clgauge.opencl.Program;
import clgauge.opencl.Queue;
import clgauge.opencl.WorkSize;
import java.time.Duration;
import java.util.stream.LongStream;
import org.openjdk.jmh.annotations.Benchmark;

/**
 * Measures what it costs to launch a kernel that does next to nothing.
 *
 * <p>It is timed from the enqueue until the queue has finished. The kernel counts its launches, and the count is
 * checked after each iteration. {@code queued_to_start} is on the device's clock, from a later pass on a profiling
 * queue, because profiling slows a launch.
 */
@Measures(family = Family.DEVICE, metric = MainMetric.TIME, otherMetrics = KernelLaunch.QUEUED_TO_START)
@InRounds(warmUp = 10, measurement = 20)
public class KernelLaunch extends DeviceBenchmark {
    static final String QUEUED_TO_START = "queued_to_start";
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
    @ScorecardRow(label = "Launch, round trip", order = 500, decidedBy = DecidedBy.LINK_AND_DRIVER)
    @ScorecardRow(
            label = "Launch, queued to start",
            order = 510,
            decidedBy = DecidedBy.LINK_AND_DRIVER,
            metric = QUEUED_TO_START)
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
        EventClock clock = new EventClock(device());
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
        // The first quarter is the new queue's warm-up.
        clock.unit(notes)
                .ifPresent(unit -> notes.distribution(
                        QUEUED_TO_START,
                        delays.build()
                                .skip(launches / 4)
                                .map(delay -> Math.round((double) delay * unit))
                                .toArray()));
    }
}
