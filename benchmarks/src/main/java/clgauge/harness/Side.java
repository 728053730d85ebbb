package clgauge.harness;

import clgauge.common.Text;
import clgauge.common.UserError;
import clgauge.console.Progress;
import clgauge.devices.ChildEnvironment;
import clgauge.devices.DriverCache;
import clgauge.harness.worker.Outcome;
import clgauge.harness.worker.Trial;
import clgauge.model.Conditions;
import clgauge.process.Child;
import clgauge.process.JobFailure;
import java.util.List;
import java.util.Optional;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/** Holds one of the two things that {@link PairLoop} compares, with its processes and its records. */
public final class Side implements AutoCloseable {
    private final String name;
    private final Harness harness;
    private final ProcessSupply supply;
    private final Progress progress = new Progress(0);

    public Side(Harness harness, ChildEnvironment environment) {
        this.name = environment.name();
        this.harness = harness;
        supply = new ProcessSupply(harness.trials.device(), environment, harness.trials.deadline());
    }

    void prepare() {
        try {
            harness.prepare(supply);
        } catch (UserError e) {
            throw new UserError(e.status(), "side " + name + ": " + Text.message(e));
        }
    }

    List<CaseRecord> cases() {
        return harness.trials.records().cases();
    }

    /** Returns nothing if no process would start, which ends the case that it was wanted for. */
    Optional<Child> take(TimedOperation first, int wanted) {
        try {
            DriverCache cache = first.record.planned().driverCache();
            return Optional.of(
                    first.isOncePerProcess() ? supply.takeUntouched(cache) : supply.take(cache, wanted, () -> {}));
        } catch (JobFailure failure) {
            harness.trials.records().fail(first.record, failure, progress);
            return Optional.empty();
        }
    }

    void endIdleProcesses() {
        supply.close();
    }

    /** Holds what one turn measured. */
    record Turn(Outcome.Measured measured, boolean disturbed) {}

    /** Returns nothing if the case has ended. A build or a load needs its warm-up only once in a process. */
    Optional<Turn> turn(Child process, TimedOperation operation, boolean isFirst) {
        TrialRunner trials = harness.trials;
        Options options = operation.options(trials.options(), trials.device());
        return trials.trialInRound(
                        process,
                        operation,
                        isFirst || !operation.usesProgram()
                                ? options
                                : new OptionsBuilder()
                                        .parent(options)
                                        .warmupIterations(0)
                                        .build(),
                        isFirst ? operation.purpose() : Trial.Purpose.WALL_CLOCK,
                        progress)
                .map(measured -> new Turn(
                        measured,
                        trials.conditions()
                                .notice(
                                        operation.record.planned().series(),
                                        measured.whole().sample())));
    }

    void save() {
        harness.trials.records().saveSheets();
    }

    /** Writes every file. */
    public void finish() {
        harness.finish();
    }

    public Conditions conditions() {
        return harness.conditions();
    }

    @Override
    public void close() {
        supply.close();
        harness.close();
    }
}
