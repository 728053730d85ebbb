package clgauge.stress.worker;

import clgauge.common.Text;
import clgauge.opencl.Buffer;
import clgauge.opencl.HostMemory;
import clgauge.opencl.Kernel;
import clgauge.opencl.Resources;
import clgauge.opencl.WorkSize;
import clgauge.stress.memory.ErrorCollector;
import clgauge.stress.records.Activity;
import clgauge.stress.records.ErrorMap;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;

/** Keeps the floating-point units busy with sums that the host has worked out for itself. */
final class ArithmeticLoad implements Load {
    static final String SOURCE = Text.resource(ArithmeticLoad.class, "loads.cl");

    // These two describe loads.cl.
    private static final int CHAINS = 64;
    private static final float START_SPACING = 0x1p-12f;

    private static final float TERM = -1.9f;
    private static final int STEPS = 1024;

    /** Work-items repeat after this many, so that the host has little to work out. */
    private static final int SEEDS = 64;

    /** This many work-items fill a compute unit of any card. */
    private static final int ITEMS_PER_UNIT = 2048;

    /** A batch is long against reading its sums back, and short enough to end a turn on time. */
    private static final Duration BATCH = Duration.ofMillis(40);

    private final StressDevice device;
    private final Findings findings;
    private final ErrorCollector errors;
    private final long[] perLaunch =
            IntStream.range(0, SEEDS).mapToLong(ArithmeticLoad::result).toArray();
    private final HostMemory zeros;
    private final HostMemory found;
    private final Buffer sums;
    private int launches = 1;

    ArithmeticLoad(StressDevice device, Resources resources, Findings findings) {
        this.device = device;
        this.findings = findings;
        int bytes = Math.toIntExact(device.limits().computeUnits() * ITEMS_PER_UNIT * Long.BYTES);
        zeros = HostMemory.pageable(bytes);
        found = HostMemory.pageable(bytes);
        sums = resources.own(device.context.buffer(bytes));
        errors = findings.collector(ErrorMap.Source.ARITHMETIC, List.of((long) bytes));
    }

    /** OpenCL requires {@code fma} to round correctly, so every device must give exactly this. */
    private static long result(int seed) {
        int bits = 0;
        for (int chain = 0; chain < CHAINS; chain++) {
            float value = (seed * CHAINS + chain) * START_SPACING;
            for (int step = 0; step < STEPS; step++) {
                value = Math.fma(value, value, TERM);
            }
            bits += Float.floatToRawIntBits(value);
        }
        return Integer.toUnsignedLong(bits);
    }

    @Override
    public Activity.Kind kind() {
        return Activity.Kind.ARITHMETIC;
    }

    @Override
    public Batch batch() {
        int items = found.size() / Long.BYTES;
        int launched = launches;
        Kernel kernel = device.kernel("arithmetic", SOURCE).with(sums, Float.floatToRawIntBits(TERM), STEPS, SEEDS);
        long start = System.nanoTime();
        device.queue.write(sums, 0, zeros);
        for (int launch = 0; launch < launched; launch++) {
            device.queue.launch(kernel, WorkSize.inGroups(items, kernel.groupSize()));
        }
        // A read that copies nothing must not leave the last batch's sums to pass for these.
        found.bytes().put(0, zeros.bytes(), 0, found.size());
        device.queue.read(sums, 0, found);
        long nanoseconds = System.nanoTime() - start;
        launches = nanoseconds < BATCH.toNanos() ? 2 * launched : launched;
        long before = errors.words();
        for (int item = 0; item < items; item++) {
            long sum = found.bytes().getLong(item * Long.BYTES);
            if (sum != launched * perLaunch[item % SEEDS]) {
                errors.addFromHost((long) item * Long.BYTES, launched * perLaunch[item % SEEDS], sum, () -> null);
            }
        }
        if (errors.words() > before) {
            findings.changed();
        }
        return new Batch(2.0 * CHAINS * STEPS * items * launched, (double) nanoseconds / 1e9);
    }
}
