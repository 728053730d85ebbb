package clgauge.bench.device;

import clgauge.bench.Bounds;
import clgauge.bench.Totals;
import clgauge.bench.device.Tuner.Tuning;
import clgauge.harness.worker.DeviceBenchmark;
import clgauge.harness.worker.Initializer;
import clgauge.model.Bound;
import clgauge.opencl.BuildException;
import clgauge.opencl.DeviceInfo;
import clgauge.opencl.Kernel;
import clgauge.opencl.WorkSize;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Measures the peak rate of a kernel that comes in several variants. The first process of a run finds the fastest
 * variant and how much work makes a launch's own cost vanish; the later ones use the same, so that their times agree.
 * One operation is a batch of launches and one wait.
 */
public abstract class KernelRate extends DeviceBenchmark {
    /**
     * Holds a kernel with all its arguments but the first, which is the {@link Totals}.
     *
     * @param totals is the number of words that the kernel adds to
     * @param work is what one launch does, in bytes or arithmetic operations
     * @param sum is what one launch adds to the totals
     */
    protected record Work(Kernel kernel, WorkSize size, long totals, double work, int sum) {
        /** Describes a launch in the kernel's usual groups, with a total for each work-item. */
        Work(Kernel kernel, long items, double work, int sum) {
            this(kernel, WorkSize.inGroups(items, kernel.groupSize()), items, work, sum);
        }
    }

    private final Map<String, Kernel> kernels = new HashMap<>();
    private Work work;

    private Totals totals;
    private int batch;
    private int launches;

    /** Returns the variants' names, as the output should say them. */
    protected abstract List<String> variants();

    /** Each step of {@code effort}, from 0 to {@link #mostEffort}, doubles the work. */
    protected abstract Work work(int variant, int effort);

    protected abstract int mostEffort();

    protected abstract String rateUnit();

    protected final boolean onGpu() {
        return device().type() == DeviceInfo.Type.GPU;
    }

    /** Tells whether the compiler takes this source, which uses something that a device may lack. */
    protected final boolean builds(String source, String name) {
        try {
            freshKernel(source, name);
            return true;
        } catch (BuildException lacking) {
            return false;
        }
    }

    /** Builds without the binary cache, since a new compiler under an old version number must show in the figure. */
    protected final Kernel freshKernel(String source, String name) {
        return kernels.computeIfAbsent(
                source,
                _ -> resources.own(resources.own(context.build(source, "")).kernel(name)));
    }

    @Initializer
    @Override
    protected void open() {
        Tuning tuning = isRehearsal() ? launchEachVariant() : oncePerRun(Tuning.class, this::tune);
        use(work(tuning.variant(), tuning.effort()), tuning.launches());
        resources.own(totals);
        notes.workPerOperation(work.work() * batch, rateUnit());
        notes.remark(variants().get(tuning.variant()));
        notes.workload(variants().get(tuning.variant()));
    }

    @Initializer
    private void use(Work chosen, int launchesPerOperation) {
        work = chosen;
        batch = launchesPerOperation;

        totals = new Totals(context, queue, work.totals());
        work.kernel().set(0, totals.buffer());
    }

    /** Some drivers compile at the first launch, so a build alone would not fill their cache. */
    private Tuning launchEachVariant() {
        IntStream.range(0, variants().size()).forEach(variant -> trial(variant, 0, 1));
        return new Tuning(0, 0, 1);
    }

    private Tuning tune() {
        return new Tuner(this::trial, variants().size(), mostEffort(), onGpu()).tune();
    }

    /** Every launch is verified, so no variant wins by being wrong. */
    private Tuner.Timing trial(int variant, int effort, int attempts) {
        use(work(variant, effort), 1);
        try (Totals discarded = totals) {
            beforeIteration();
            long quickest = Long.MAX_VALUE;
            for (int attempt = 0; attempt < attempts; attempt++) {
                long start = System.nanoTime();
                runBatch();
                quickest = Math.min(quickest, System.nanoTime() - start);
                afterOperation();
            }
            afterIteration();
            return new Tuner.Timing(work.work(), (double) quickest);
        }
    }

    @Override
    protected Bound bound() {
        return Bounds.ofArithmetic(context.device());
    }

    @Override
    protected void beforeIteration() {
        totals.reset();
        launches = 0;
    }

    /** Does the operation that is timed. */
    protected final void runBatch() {
        for (int launch = 0; launch < batch; launch++) {
            queue.launch(work.kernel(), work.size());
        }
        queue.finish();
    }

    @Override
    protected void afterOperation() {
        launches += batch;
    }

    @Override
    protected void afterIteration() {
        totals.require(
                launches * work.sum(),
                "the sum of the results of " + work.kernel().name());
    }
}
