package clgauge.bench.device;

import clgauge.bench.Bounds;
import clgauge.bench.Totals;
import clgauge.harness.worker.DeviceBenchmark;
import clgauge.harness.worker.Initializer;
import clgauge.model.Bound;
import clgauge.opencl.BuildException;
import clgauge.opencl.DeviceInfo;
import clgauge.opencl.Kernel;
import clgauge.opencl.WorkSize;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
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

    private record Tuning(int variant, int effort, int launches) implements Serializable {}

    /** This is long against a launch's cost, and far short of a display's watchdog. */
    private static final double LAUNCH_NANOSECONDS = 4e6;

    /** A GPU is steady enough for launches this short to rank the variants. */
    private static final double GPU_TRIAL_NANOSECONDS = 1e6;
    /** A batch holds several launches, so that its one wait is a small part of its time. */
    private static final double BATCH_NANOSECONDS = 20e6;

    /** Each variant keeps its best of a few rounds, since a single one may be disturbed. */
    private static final int TUNING_ROUNDS = 3;

    /** Of variants this close to the best the first is taken, so that noise does not change the choice between runs. */
    private static final double TIE = 0.003;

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
        IntStream.range(0, variants().size()).forEach(variant -> trial(work(variant, 0), 1));
        return new Tuning(0, 0, 1);
    }

    private Tuning tune() {
        List<Tuning> candidates = IntStream.range(0, variants().size())
                .mapToObj(variant -> sized(variant, 0, onGpu() ? GPU_TRIAL_NANOSECONDS : LAUNCH_NANOSECONDS))
                .toList();
        double[] rates = new double[candidates.size()];
        // The variants take turns, so that one disturbance cannot cost the fastest its place.
        for (int round = 0; round < TUNING_ROUNDS && candidates.size() > 1; round++) {
            for (Tuning candidate : candidates) {
                Work launch = work(candidate.variant(), candidate.effort());
                rates[candidate.variant()] = Math.max(rates[candidate.variant()], launch.work() / trial(launch, 1));
            }
        }
        double best = DoubleStream.of(rates).max().orElseThrow();
        Tuning chosen = candidates.stream()
                .filter(candidate -> rates[candidate.variant()] >= best * (1 - TIE))
                .findFirst()
                .orElseThrow();
        return onGpu() && chosen.effort() < mostEffort()
                ? sized(chosen.variant(), chosen.effort(), LAUNCH_NANOSECONDS)
                : chosen;
    }

    private Tuning sized(int variant, int leastEffort, double wanted) {
        int effort = leastEffort;
        double nanoseconds = trial(work(variant, effort), 2);
        while (nanoseconds < wanted && effort < mostEffort()) {
            effort = Math.min(mostEffort(), effort + Math.max(1, Math.getExponent(wanted / nanoseconds)));
            nanoseconds = trial(work(variant, effort), 2);
        }
        // The count of launches is odd, so it loses no bit of the sum that it multiplies.
        return new Tuning(variant, effort, (int) (BATCH_NANOSECONDS / nanoseconds) | 1);
    }

    /** Returns the nanoseconds of the quickest launch. All are verified, so no variant wins by being wrong. */
    private double trial(Work candidate, int attempts) {
        use(candidate, 1);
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
            return (double) quickest;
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
