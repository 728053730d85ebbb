package clgauge.harness.worker;

import clgauge.devices.ProcessorWatch;
import clgauge.harness.declare.JmhDefaults;
import clgauge.model.Bound;
import clgauge.opencl.DeviceInfo;
import clgauge.opencl.Resources;
import clgauge.process.SharedValue;
import java.io.Serializable;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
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
 * Holds the hooks of every benchmark, which JMH runs outside its timed region. A hook
 * that throws costs the case all its figures.
 *
 * <p>The hooks around each operation rest on {@code Level.Invocation}. That is sound here because an operation takes
 * microseconds, against the 25 ns or so that one clock reading adds.
 */
@State(Scope.Thread)
public abstract class VerifiedBenchmark extends JmhDefaults {
    /** A device's clock is steady, so a longer pass adds nothing. */
    private static final Duration LONGEST_CLOCK_PASS = Duration.ofMillis(100);

    protected final TrialNotes notes = new TrialNotes();
    /** These are released when the trial ends, so that the next case in the process finds nothing of this one. */
    protected final Resources resources = new Resources();
    /** This many threads run the benchmark, each with a context of its own. */
    protected int threads;

    private final ProcessorWatch watch = new ProcessorWatch();
    private final Mailbox mailbox = Mailbox.current();
    private final Trial trial = mailbox.trial();
    private String caseName = "";
    private Duration iterationTime = Duration.ZERO;
    private boolean measuring;
    private boolean unverified;
    private long operationStart;
    private long firstPhaseEnd;

    protected final DeviceInfo device() {
        return trial.device();
    }

    /** Opens the device, if the benchmark does not do that itself. Returns whether no case has used it before. */
    boolean connect() {
        return false;
    }

    void disconnect() {}

    /** Makes what all iterations share, or throws {@link Skip}. */
    protected abstract void open();

    /** Says what limits this case, once it is open. */
    protected abstract Bound bound();

    /** Tells whether the very first operation becomes a metric, where this case is the first of its process. */
    protected boolean showsFirstOperation() {
        return false;
    }

    /** Poisons what the iteration will write. */
    protected void beforeIteration() {}

    protected void beforeOperation() {}

    protected void afterOperation() {}

    /** Verifies what the iteration wrote. */
    protected void afterIteration() {}

    /** Takes figures on the device's clock, whose events would have disturbed the timed ones, for about {@code time}. */
    protected void passOnDeviceClock(Duration time) {}

    protected void afterTrial() {}

    /** Ends the part of the operation that is also a benchmark of its own, as that one's {@code FirstPhaseOf} says. */
    public final void endFirstPhase() {
        firstPhaseEnd = System.nanoTime();
    }

    /** Tells whether the figures will be thrown away. Other processes may then be using the device. */
    protected final boolean isRehearsal() {
        return trial.purpose() == Trial.Purpose.REHEARSAL;
    }

    /** Returns what the case's first process worked out, so that the later ones need not, and all do the same work. */
    protected final <T extends Serializable> T oncePerRun(Class<T> type, Supplier<T> workOut) {
        return new SharedValue<>(device().position() + " " + caseName, type).loadOrSave(workOut);
    }

    @Setup(Level.Trial)
    public final void setUpTrial(BenchmarkParams benchmark) {
        threads = benchmark.getThreads();
        caseName = benchmark.id();
        iterationTime = Duration.ofNanos(benchmark.getMeasurement().getTime().convertTo(TimeUnit.NANOSECONDS));
        boolean isFirstCase = connect();
        open();
        notes.showsFirstOperation = isFirstCase && showsFirstOperation();
        notes.bound = bound();
    }

    @Setup(Level.Iteration)
    public final void setUpIteration(IterationParams iteration) {
        measuring = iteration.getType() == IterationType.MEASUREMENT;
        if (!unverified) {
            beforeIteration();
        }
        notes.operations.beginIteration();
        notes.firstPhase.beginIteration();
        if (measuring) {
            watch.beginTimedRegion();
        }
    }

    @Setup(Level.Invocation)
    public final void setUpOperation() {
        beforeOperation();
        firstPhaseEnd = 0;
        operationStart = System.nanoTime();
    }

    @TearDown(Level.Invocation)
    public final void tearDownOperation() {
        notes.operations.record(System.nanoTime() - operationStart);
        if (firstPhaseEnd != 0) {
            notes.firstPhase.record(firstPhaseEnd - operationStart);
        }
        afterOperation();
    }

    @TearDown(Level.Iteration)
    public final void tearDownIteration() {
        if (measuring) {
            watch.endTimedRegion();
            notes.operations.endMeasuredIteration();
            notes.firstPhase.endMeasuredIteration();
        }
        // A round's iteration is so short that caches full of fresh poison would show in it. So its warm-up and its
        // first measured iteration are poisoned and verified as one.
        unverified = !measuring && DeviceSession.shared().isPresent();
        if (!unverified) {
            afterIteration();
        }
    }

    @TearDown(Level.Trial)
    public final void tearDownTrial(ThreadParams thread) {
        notes.contention = watch.contention();
        if (trial.purpose() == Trial.Purpose.BOTH_CLOCKS) {
            passOnDeviceClock(Collections.min(List.of(iterationTime, LONGEST_CLOCK_PASS)));
        }
        afterTrial();
        disconnect();
        resources.close();
        mailbox.leaveNotes(thread.getThreadIndex(), notes);
    }
}
