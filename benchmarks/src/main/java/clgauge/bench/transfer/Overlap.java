package clgauge.bench.transfer;

import clgauge.bench.LongLoops;
import clgauge.bench.Totals;
import clgauge.common.Sizes;
import clgauge.common.Text;
import clgauge.harness.declare.HasRole;
import clgauge.harness.declare.InRounds;
import clgauge.harness.declare.Measures;
import clgauge.harness.declare.ScorecardRow;
import clgauge.harness.worker.Initializer;
import clgauge.model.DecidedBy;
import clgauge.model.Family;
import clgauge.model.MainMetric;
import clgauge.model.Role;
import clgauge.opencl.Event;
import clgauge.opencl.Kernel;
import clgauge.opencl.Queue;
import clgauge.opencl.WorkSize;
import java.time.Duration;
import java.util.stream.LongStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/**
 * Measures a pinned transfer beside a kernel on another queue. The kernel alone takes four fifths as long as the transfer
 * alone, so a device that overlaps them keeps its usual throughput, and one that takes them in turn gets 56% of it.
 *
 * <p>It is timed from the launch until both queues have finished. {@code hidden} is the share of the kernel's time that the
 * transfer hid, from a later pass that times each alone. The kernel counts its steps, and the count is checked.
 */
@Measures(family = Family.TRANSFER, metric = MainMetric.THROUGHPUT)
@InRounds(warmUp = 10, measurement = 30)
public class Overlap extends Transfer {
    private static final double KERNEL_SHARE = 0.8;
    private static final int TRIES = 3;
    /** The cap keeps a kernel that does nothing from being given ever more to do. */
    private static final int MOST_STEPS = 1 << 28;

    @Param({"read", "write"})
    public String direction;

    @Param({"256MiB"})
    @HasRole(Role.SIZE)
    public String size;

    private Queue kernels;
    private Kernel kernel;
    private WorkSize items;
    private Totals totals;
    private int itemCount;
    private int steps;
    private int stepsDone;

    @Override
    HostKind hostKind() {
        return HostKind.PINNED;
    }

    @Initializer
    @Override
    protected void open() {
        LongLoops.require(device());
        addLane(named(direction), port(queue), Sizes.parse(size));
        kernels = resources.own(context.queue());
        kernel = resources.own(resources
                .own(context.build(Text.resource(Overlap.class, "busy.cl"), ""))
                .kernel("keep_busy"));
        itemCount = (int) (device().limits().computeUnits() * kernel.groupSize());
        items = WorkSize.inGroups(itemCount, kernel.groupSize());
        totals = resources.own(new Totals(context, kernels, itemCount));
        use(oncePerRun(Integer.class, this::tune));
    }

    private void use(int count) {
        // The count is odd, so that the sum does not wrap to zero.
        steps = count | 1;
        kernel.with(totals.buffer(), steps, 1);
    }

    private int tune() {
        beforeIteration();
        double wanted = KERNEL_SHARE * quickest(this::moveAllAtOnce);
        use(1);
        double taken = quickest(this::runKernel);
        while (taken < wanted / 4 && steps < MOST_STEPS) {
            use(4 * steps);
            taken = quickest(this::runKernel);
        }
        afterIteration();
        return (int) Math.min(MOST_STEPS, steps * wanted / taken);
    }

    private static double quickest(Runnable work) {
        return (double) LongStream.range(0, TRIES)
                .map(_ -> {
                    long start = System.nanoTime();
                    work.run();
                    return System.nanoTime() - start;
                })
                .min()
                .orElseThrow();
    }

    private void whileKernelRuns(Runnable meanwhile) {
        try (Event end = new Event()) {
            kernels.launch(kernel, items, end);
            kernels.flush();
            meanwhile.run();
            end.await();
        }
        stepsDone += steps;
    }

    private void runKernel() {
        whileKernelRuns(() -> {});
    }

    @Override
    protected void beforeIteration() {
        super.beforeIteration();
        totals.reset();
        stepsDone = 0;
    }

    @Benchmark
    @ScorecardRow(label = "Read beside a kernel", order = 62, decidedBy = DecidedBy.LINK, params = "direction=read")
    public void withKernel() {
        whileKernelRuns(this::moveAllAtOnce);
    }

    @Override
    protected void afterIteration() {
        super.afterIteration();
        totals.require(stepsDone * itemCount, "the count of the kernel's steps");
    }

    @Override
    protected void passOnDeviceClock(Duration time) {
        beforeIteration();
        double transfer = quickest(this::moveAllAtOnce);
        double work = quickest(this::runKernel);
        double both = quickest(this::withKernel);
        afterIteration();
        notes.metric(
                "hidden", 100 * Math.max(0, Math.min(1, (transfer + work - both) / Math.min(transfer, work))), "%");
    }
}
