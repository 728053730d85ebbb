package clgauge.bench.device;

import static clgauge.harness.declare.Suite.QUICK;
import static clgauge.harness.declare.Suite.STANDARD;

import clgauge.common.Text;
import clgauge.harness.declare.Cases;
import clgauge.harness.declare.InRounds;
import clgauge.harness.declare.Measures;
import clgauge.harness.declare.ScorecardRow;
import clgauge.harness.worker.Skip;
import clgauge.model.DecidedBy;
import clgauge.model.Family;
import clgauge.model.MainMetric;
import clgauge.opencl.DeviceInfo;
import clgauge.opencl.Kernel;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/**
 * Measures peak arithmetic, at the vector width that suits the device. A multiply-add counts as two operations.
 *
 * <p>It times a batch of launches and the wait for them. Each work-item runs independent chains of multiply-adds whose
 * operands are arguments, so the compiler cannot shorten them. Every value is a small whole number, exact in every
 * type, and each round adds two: the checked result says how many rounds ran.
 */
@Measures(family = Family.DEVICE, metric = MainMetric.THROUGHPUT)
@InRounds(warmUp = 50, measurement = 40, rehearse = true)
public class Compute extends KernelRate {
    private static final List<Integer> WIDTHS = List.of(1, 2, 4, 8, 16);
    /** The accumulating form is tried at this many of the widths. */
    private static final int ACCUMULATING_WIDTHS = 3;

    // These three must match compute.cl.
    private static final int CHAINS = 8;
    private static final int STEPS_PER_ROUND = 32;
    private static final int START_VALUES = 16;
    /** Effort goes into rounds up to this power of two, then into work-items. */
    private static final int ROUND_EFFORT = 6;

    @Param({"float", "double", "half", "int"})
    public String type;

    @Override
    protected void open() {
        String needed = Map.of("double", "cl_khr_fp64", "half", "cl_khr_fp16").get(type);
        if (needed != null && !context.device().extensions().contains(needed)) {
            throw new Skip("the device has no " + needed);
        }
        super.open();
    }

    /** The accumulating forms come last, and only where a device may gain from them. */
    @Override
    protected List<String> variants() {
        boolean accumulates = type.equals("float")
                && device().type() == DeviceInfo.Type.GPU
                && device().driver().gainsFromAccumulating();
        return IntStream.range(0, WIDTHS.size() + (accumulates ? ACCUMULATING_WIDTHS : 0))
                .mapToObj(variant -> "width " + WIDTHS.get(variant % WIDTHS.size())
                        + (variant < WIDTHS.size() ? "" : ", accumulating"))
                .toList();
    }

    @Override
    protected int mostEffort() {
        // The cap ends the tuning even if a launch never takes long enough.
        return ROUND_EFFORT + 8;
    }

    @Override
    protected String rateUnit() {
        return type.equals("int") ? "GIOP/s" : "GFLOP/s";
    }

    @Override
    protected Work work(int variant, int effort) {
        int width = WIDTHS.get(variant % WIDTHS.size());
        String source = (variant < WIDTHS.size() ? "" : "#define ACCUMULATING\n") + "#define IS_" + type
                + "\n#define SCALAR " + type + "\n#define VECTOR " + type
                + (width == 1 ? "" : width) + "\n#define WIDTH " + width + "\n"
                + Text.resource(Compute.class, "compute.cl");
        Kernel kernel = freshKernel(source, "multiply_add");
        int rounds = 1 << Math.min(effort, ROUND_EFFORT);
        long items = (context.device().limits().computeUnits() * Math.max(START_VALUES, kernel.groupSize()))
                << Math.max(0, effort - ROUND_EFFORT);
        kernel.set(1, rounds);
        kernel.set(2, 1);
        kernel.set(3, -1);
        // Lane by lane, the chains start at 0, 1, 2 and so on above the work-item's own start.
        long values = (long) CHAINS * width;
        long sum = items * (values * 2 * rounds + values * (values - 1) / 2) + values * items * (START_VALUES - 1) / 2;
        return new Work(kernel, items, 2.0 * items * values * rounds * STEPS_PER_ROUND, (int) sum);
    }

    @Benchmark
    @Cases(suite = QUICK, params = "type=float")
    @Cases(suite = STANDARD)
    @ScorecardRow(label = "Compute, float", order = 100, decidedBy = DecidedBy.CARD, params = "type=float")
    @ScorecardRow(label = "Compute, double", order = 110, decidedBy = DecidedBy.CARD, params = "type=double")
    @ScorecardRow(label = "Compute, half", order = 120, decidedBy = DecidedBy.CARD, params = "type=half")
    @ScorecardRow(label = "Compute, int", order = 130, decidedBy = DecidedBy.CARD, params = "type=int")
    public void peak() {
        runBatch();
    }
}
