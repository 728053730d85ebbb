package clgauge.bench.device;

import clgauge.common.Text;
import clgauge.harness.declare.InRounds;
import clgauge.harness.declare.Measures;
import clgauge.harness.declare.ScorecardRow;
import clgauge.model.DecidedBy;
import clgauge.model.Family;
import clgauge.model.MainMetric;
import clgauge.opencl.Kernel;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/**
 * Measures atomic additions to 32-bit counters, whose old value is not used.
 *
 * <p>It times a batch of launches and the wait for them. With {@code counter=shared} all work-items add to one word, or in
 * local memory all of a group. The counters' sum is checked, so a lost addition fails the case.
 */
@Measures(family = Family.DEVICE, metric = MainMetric.THROUGHPUT)
@InRounds(warmUp = 50, measurement = 40)
public class Atomics extends KernelRate {
    /** This many groups for each compute unit fill a card. */
    private static final int GROUPS_PER_UNIT = 8;

    @Param({"global", "local"})
    public String memory;

    @Param({"own", "shared"})
    public String counter;

    @Override
    protected List<String> variants() {
        return List.of("32-bit additions");
    }

    @Override
    protected int mostEffort() {
        return 18;
    }

    @Override
    protected String rateUnit() {
        return "GOP/s";
    }

    @Override
    protected Work work(int variant, int effort) {
        Kernel kernel = freshKernel(Text.resource(Atomics.class, "atomics.cl"), "add_" + memory);
        long items = device().limits().computeUnits() * GROUPS_PER_UNIT * kernel.groupSize();
        // An odd count keeps the sum from wrapping to zero.
        int rounds = (1 << effort) | 1;
        kernel.set(1, rounds);
        kernel.set(2, counter.equals("own") ? -1 : 0);
        kernel.set(3, 1);
        return new Work(kernel, items, (double) items * rounds, (int) items * rounds);
    }

    @Benchmark
    @ScorecardRow(
            label = "Atomics, global",
            order = 160,
            decidedBy = DecidedBy.CARD,
            params = "memory=global counter=own")
    @ScorecardRow(
            label = "Atomics, global, one counter",
            order = 161,
            decidedBy = DecidedBy.CARD,
            params = "memory=global counter=shared")
    @ScorecardRow(
            label = "Atomics, local",
            order = 162,
            decidedBy = DecidedBy.CARD,
            params = "memory=local counter=own")
    public void add() {
        runBatch();
    }
}
