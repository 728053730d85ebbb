package clgauge.bench.device;

import static clgauge.harness.declare.Suite.STANDARD;

import clgauge.common.Text;
import clgauge.harness.declare.Cases;
import clgauge.harness.declare.InRounds;
import clgauge.harness.declare.Measures;
import clgauge.harness.declare.ScorecardRow;
import clgauge.harness.worker.Initializer;
import clgauge.model.DecidedBy;
import clgauge.model.Family;
import clgauge.model.MainMetric;
import clgauge.opencl.Kernel;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;

/**
 * Measures the peak rate of the 8-bit dot product: four products of signed bytes, added to a 32-bit sum. That counts as
 * eight operations.
 *
 * <p>It times a batch of launches and the wait for them. Each sum is the next step's bytes, so the compiler cannot lift the
 * products out of the loop, and the host repeats the chains to check them. A device without the instruction does the same
 * arithmetic in plain OpenCL C, and the figure says so.
 */
@Measures(family = Family.DEVICE, metric = MainMetric.THROUGHPUT)
@InRounds(warmUp = 50, measurement = 40, rehearse = true)
public class DotProduct extends KernelRate {
    private static final String KERNEL = "dot_product";
    private static final String EMULATED = "emulated";
    private static final List<String> EXTENSIONS =
            List.of("cl_khr_integer_dot_product", "cl_arm_integer_dot_product_accumulate_int8");
    /** The longest chain cannot overflow with these. */
    private static final int WEIGHTS = 0x35E3_1DC9;

    private List<String> forms;

    @Initializer
    @Override
    protected void open() {
        forms = Stream.concat(
                        device().driver().dotProductForms().stream(),
                        EXTENSIONS.stream().filter(device().extensions()::contains))
                .filter(form -> builds(source(form), KERNEL))
                .collect(Collectors.toCollection(ArrayList::new));
        // A processor's driver may offer the extension and still be slower with it.
        if (forms.isEmpty() || !onGpu()) {
            forms.add(EMULATED);
        }
        super.open();
    }

    private int width(String form) {
        return form.equals(EMULATED) && !onGpu() ? 16 : 1;
    }

    private String source(String form) {
        return "#define IS_" + form + "\n#define VECTOR int" + (width(form) == 1 ? "" : width(form))
                + "\n#define WIDTH " + width(form) + "\n" + Text.resource(DotProduct.class, "dot.cl");
    }

    @Override
    protected List<String> variants() {
        return forms;
    }

    @Override
    protected int mostEffort() {
        return Chains.MOST_EFFORT;
    }

    @Override
    protected String rateUnit() {
        return "GIOP/s";
    }

    @Override
    protected Work work(int variant, int effort) {
        Kernel kernel = freshKernel(source(forms.get(variant)), KERNEL);
        Chains chains = Chains.of(device(), kernel, effort);
        kernel.set(1, chains.rounds());
        kernel.set(2, WEIGHTS);
        int width = width(forms.get(variant));
        return new Work(
                kernel,
                chains.items(),
                8 * chains.steps(width),
                chains.sum(width, start -> after(start, chains.rounds() * Chains.STEPS_PER_ROUND)));
    }

    private static int after(int start, int steps) {
        int x = start;
        for (int step = 0; step < steps; step++) {
            x += (byte) x * (byte) WEIGHTS
                    + (byte) (x >> 8) * (byte) (WEIGHTS >> 8)
                    + (byte) (x >> 16) * (byte) (WEIGHTS >> 16)
                    + (x >> 24) * (WEIGHTS >> 24);
        }
        return x;
    }

    @Benchmark
    @Cases(suite = STANDARD)
    @ScorecardRow(label = "Dot product, 8-bit", order = 150, decidedBy = DecidedBy.CARD)
    public void bytes() {
        runBatch();
    }
}
