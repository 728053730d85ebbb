package clgauge.harness;

import clgauge.console.Progress;
import clgauge.harness.plan.PlannedCase;
import clgauge.harness.worker.Outcome;
import clgauge.harness.worker.RunTrial;
import clgauge.harness.worker.Trial;
import clgauge.harness.worker.WarmCompiler;
import clgauge.model.Figure;
import clgauge.opencl.DeviceInfo;
import clgauge.process.Child;
import clgauge.process.JobFailure;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.openjdk.jmh.runner.options.Options;

/**
 * Runs trials for both ways of sampling.
 *
 * @param options are the user's JMH options
 * @param deadline bounds one trial
 */
record TrialRunner(
        DeviceInfo device, Options options, Duration deadline, RunRecords records, ConditionsWatch conditions) {
    /** JMH passes its own JVM's options on to what it measures; the temporary folder must stay the private one. */
    static List<String> ownJvmOptions() {
        return ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(option -> !option.startsWith("-Djava.io.tmpdir="))
                .toList();
    }

    /** Does the same as {@link #trial} in a process that serves many cases, where one without a warm-up must not pay for loading the compiler. */
    Optional<Outcome.Measured> trialInRound(
            Child child, TimedOperation operation, Options forTrial, Trial.Purpose purpose, Progress progress) {
        try {
            if (operation.skipsWarmUp(options) && !operation.isOncePerProcess()) {
                child.call(new WarmCompiler(), deadline);
            }
        } catch (JobFailure failure) {
            records.fail(operation.record, failure, progress);
            return Optional.empty();
        }
        return trial(child, operation.record, forTrial, purpose, progress);
    }

    /** Has {@code child} run the case once. If that gives no figures, the case has ended. */
    Optional<Outcome.Measured> trial(
            Child child, CaseRecord record, Options forTrial, Trial.Purpose purpose, Progress progress) {
        PlannedCase planned = record.planned();
        try {
            Outcome outcome = child.call(
                    new RunTrial(
                            planned.method(), planned.series(), planned.within(forTrial), new Trial(device, purpose)),
                    deadline);
            if (outcome instanceof Outcome.Measured measured) {
                return Optional.of(measured);
            }
            record.end(Figure.Status.SKIPPED, ((Outcome.Skipped) outcome).reason(), "");
        } catch (JobFailure failure) {
            records.fail(record, failure, progress);
        }
        return Optional.empty();
    }
}
