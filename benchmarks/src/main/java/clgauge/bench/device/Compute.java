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
import clgauge.model.Roof;
import clgauge.opencl.Kernel;
import java.util.List;
import java.util.Map;
import java.util.Set;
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
    /** No GPU packs more lanes into an instruction, and each further width would cost a build. */
    private static final List<Integer> GPU_WIDTHS = List.of(1, 2, 4);

    private static final Set<String> FLOATING = Set.of("float", "double", "half");
    private static final String KERNEL = "multiply_add";

    @Param({"float", "double", "half", "long", "int", "short", "char"})
    public String type;

    @Override
    protected void open() {
        String needed = Map.of("double", "cl_khr_fp64", "half", "cl_khr_fp16").get(type);
        if (needed != null
                && !device().extensions().contains(needed)
                && !(type.equals("half") && device().driver().mayHaveUnlistedHalf() && builds(source(0), KERNEL))) {
            throw new Skip("the device has no " + needed);
        }
        super.open();
    }

    private List<Integer> widths() {
        return onGpu() ? GPU_WIDTHS : WIDTHS;
    }

    private int width(int variant) {
        return widths().get(variant % widths().size());
    }

    /** The accumulating forms come last, and only where a device may gain from them. */
    @Override
    protected List<String> variants() {
        boolean accumulates =
                type.equals("float") && onGpu() && device().driver().gainsFromAccumulating();
        return IntStream.range(0, widths().size() * (accumulates ? 2 : 1))
                .mapToObj(variant -> "width " + width(variant) + (variant < widths().size() ? "" : ", accumulating"))
                .toList();
    }

    @Override
    protected int mostEffort() {
        return Chains.MOST_EFFORT;
    }

    @Override
    protected String rateUnit() {
        return FLOATING.contains(type) ? "GFLOP/s" : "GIOP/s";
    }

    private String source(int variant) {
        // The values pass what a char holds, and only an unsigned type may wrap.
        String scalar = type.equals("char") ? "uchar" : type;
        return (variant < widths().size() ? "" : "#define ACCUMULATING\n") + "#define IS_" + type + "\n#define SCALAR "
                + scalar + "\n#define VECTOR " + scalar + (width(variant) == 1 ? "" : width(variant))
                + "\n#define WIDTH " + width(variant) + "\n" + Text.resource(Compute.class, "compute.cl");
    }

    @Override
    protected Work work(int variant, int effort) {
        Kernel kernel = freshKernel(source(variant), KERNEL);
        Chains chains = Chains.of(device(), kernel, effort);
        kernel.set(1, chains.rounds());
        kernel.set(2, 1L);
        kernel.set(3, -1L);
        int kept = type.equals("char") ? 0xFF : -1;
        return new Work(
                kernel,
                chains.items(),
                2 * chains.steps(width(variant)),
                chains.sum(width(variant), start -> (start + 2 * chains.rounds()) & kept));
    }

    @Benchmark
    @Cases(suite = QUICK, params = "type=float")
    @Cases(suite = STANDARD, params = "type=double,half,int")
    @ScorecardRow(
            label = "Compute, float",
            order = 100,
            decidedBy = DecidedBy.CARD,
            params = "type=float",
            roof = Roof.ARITHMETIC)
    @ScorecardRow(
            label = "Compute, double",
            order = 110,
            decidedBy = DecidedBy.CARD,
            params = "type=double",
            roof = Roof.ARITHMETIC)
    @ScorecardRow(
            label = "Compute, half",
            order = 120,
            decidedBy = DecidedBy.CARD,
            params = "type=half",
            roof = Roof.ARITHMETIC)
    @ScorecardRow(label = "Compute, int", order = 130, decidedBy = DecidedBy.CARD, params = "type=int")
    @ScorecardRow(label = "Compute, long", order = 125, decidedBy = DecidedBy.CARD, params = "type=long")
    @ScorecardRow(label = "Compute, short", order = 135, decidedBy = DecidedBy.CARD, params = "type=short")
    @ScorecardRow(label = "Compute, char", order = 140, decidedBy = DecidedBy.CARD, params = "type=char")
    public void peak() {
        runBatch();
    }
}
