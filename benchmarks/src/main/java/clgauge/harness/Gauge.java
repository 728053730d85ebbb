package clgauge.harness;

import clgauge.common.Digest;
import clgauge.opencl.Context;
import clgauge.opencl.DeviceInfo;
import clgauge.opencl.Platforms;
import clgauge.opencl.Queue;
import clgauge.opencl.Resources;
import clgauge.opencl.cache.HelperPrograms;
import clgauge.process.Scratch;
import clgauge.process.Wire;
import clgauge.process.Worker;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.infra.ThreadParams;
import org.openjdk.jmh.runner.IterationType;

/**
 * The state behind every benchmark: the chosen device, and hooks that JMH runs outside its timed region. A hook that
 * throws costs the case all its figures.
 *
 * <p>The hooks around each operation rest on {@code Level.Invocation}. That is sound here because an operation takes
 * microseconds, against the 25 ns or so that one clock reading adds.
 */
@State(Scope.Thread)
public abstract class Gauge {
    static final String DEVICE_FILE = "device";
    static final String NOTES_PROPERTY = "clgauge.notes";

    protected final ForkNotes notes = new ForkNotes();
    /** Released when the fork ends. */
    protected final Resources resources = new Resources();

    protected Context context;
    protected Queue queue;
    /** Builds, through the user's cache, the kernels that are neither built nor run inside a timed region. */
    protected HelperPrograms helpers;
    /** How many threads run the benchmark, each with a context of its own. */
    protected int threads;

    private String caseName = "";
    private boolean measuring;
    private long operationStart;
    private long firstOperation = -1;

    /** Makes what all iterations share, or throws {@link Skip}. */
    protected abstract void open();

    /** Poisons what the iteration will write. */
    protected void beforeIteration() {}

    protected void beforeOperation() {}

    protected void afterOperation() {}

    /** Verifies what the iteration wrote. */
    protected void afterIteration() {}

    /** Takes any figures that would have disturbed the timed ones. */
    protected void afterTrial() {}

    /** What the case's first fork worked out, so that the later ones need not, and all do the same work. */
    protected final <T extends Serializable> T oncePerRun(Class<T> type, Supplier<T> workOut) {
        Path file =
                Scratch.inherited().resolve("once-" + Digest.of(context.device().position() + caseName));
        synchronized (Gauge.class) {
            if (!Files.exists(file)) {
                Wire.save(file, workOut.get());
            }
            return Wire.load(file, type);
        }
    }

    /** The very first operation, warm-up included. */
    protected final double firstOperationMicroseconds() {
        return (double) firstOperation / 1e3;
    }

    @Initializer
    @Setup(Level.Trial)
    public final void setUpTrial(BenchmarkParams benchmark) {
        threads = benchmark.getThreads();
        caseName = benchmark.id();
        Worker.haltWhenOrphaned();
        context = resources.own(
                new Context(Platforms.find(Wire.load(Scratch.inherited().resolve(DEVICE_FILE), DeviceInfo.class))));
        queue = resources.own(context.queue());
        helpers = resources.own(new HelperPrograms(context));
        open();
    }

    @Setup(Level.Iteration)
    public final void setUpIteration(IterationParams iteration) {
        measuring = iteration.getType() == IterationType.MEASUREMENT;
        beforeIteration();
        if (notes.operations.getTotalCount() == 0) {
            notes.operations.setStartTimeStamp(System.currentTimeMillis());
        }
    }

    @Setup(Level.Invocation)
    public final void setUpOperation() {
        beforeOperation();
        operationStart = System.nanoTime();
    }

    @TearDown(Level.Invocation)
    public final void tearDownOperation() {
        long elapsed = System.nanoTime() - operationStart;
        if (firstOperation < 0) {
            firstOperation = elapsed;
        }
        // Warm-up records too, so that the JIT compiler has seen this path before the measurement.
        notes.operations.recordValue(elapsed);
        afterOperation();
    }

    @TearDown(Level.Iteration)
    public final void tearDownIteration() {
        afterIteration();
        if (!measuring) {
            notes.operations.reset();
        } else {
            notes.operations.setEndTimeStamp(System.currentTimeMillis());
        }
    }

    @TearDown(Level.Trial)
    public final void tearDownTrial(ThreadParams thread) {
        afterTrial();
        helpers.save();
        resources.close();
        Wire.save(Path.of(System.getProperty(NOTES_PROPERTY) + thread.getThreadIndex()), notes);
    }
}
