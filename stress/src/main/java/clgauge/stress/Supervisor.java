package clgauge.stress;

import static java.util.Objects.requireNonNullElse;

import clgauge.common.Text;
import clgauge.opencl.DeviceInfo;
import clgauge.process.Child;
import clgauge.process.JobFailure;
import clgauge.stress.records.Attempt;
import clgauge.stress.records.ErrorMap;
import clgauge.stress.records.Evidence;
import clgauge.stress.settings.StressSettings;
import clgauge.stress.settings.StressTest;
import clgauge.stress.worker.AttemptJob;
import clgauge.stress.worker.CarveOutProbe;
import clgauge.stress.worker.StressDevice;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The parent's side of the worker: turns whatever becomes of an attempt into an outcome. */
final class Supervisor {
    /** Without {@code --timeout}, an attempt may take as long as it keeps making progress. */
    private static final Duration SILENCE = Duration.ofSeconds(60);

    private static final class Alarmed extends RuntimeException {
        Alarmed(String why) {
            super(why);
        }
    }

    private final Child worker;
    private final DeviceInfo device;
    private final StressSettings settings;
    private final @Nullable Duration timeout;
    private @Nullable Boolean takesHostMemory;

    Supervisor(Child worker, DeviceInfo device, StressSettings settings, @Nullable Duration timeout) {
        this.worker = worker;
        this.device = device;
        this.settings = settings;
        this.timeout = timeout;
    }

    AttemptJob.Answer attempt(
            StressTest test,
            long bytes,
            long seed,
            boolean burning,
            Evidence evidence,
            Consumer<String> progress,
            Runnable save) {
        // A burn-in reports its passes only now and then.
        Duration deadline =
                requireNonNullElse(timeout, SILENCE).plus(burning ? AttemptJob.REPORT_INTERVAL : Duration.ZERO);
        try {
            return worker.call(
                    new AttemptJob(device, test, settings, bytes, seed, burning, timeout == null), deadline, update -> {
                        switch (update) {
                            case AttemptJob.Alarm alarm -> throw new Alarmed(alarm.why());
                            case AttemptJob.Headway headway -> progress.accept(headway.description());
                            case AttemptJob.Errors errors -> {
                                evidence.errors().clear();
                                evidence.errors().addAll(errors.maps());
                                save.run();
                                progress.accept("a wrong word was read "
                                        + Text.count(
                                                errors.maps().stream()
                                                        .mapToLong(ErrorMap::words)
                                                        .sum(),
                                                "time") + " so far");
                            }
                            case AttemptJob.Worked worked -> evidence.timeline().addAll(worked.activities());
                        }
                    });
        } catch (Alarmed alarm) {
            worker.close();
            return new AttemptJob.Answer(Attempt.Outcome.REFUSED, Text.message(alarm));
        } catch (JobFailure failure) {
            return new AttemptJob.Answer(
                    failure.kind() == JobFailure.Kind.TIMEOUT ? Attempt.Outcome.TIMEOUT : Attempt.Outcome.CRASHED,
                    failure.detail());
        }
    }

    /** A processor always does. A probe that fails shows nothing, and the attempts will meet the same fault. */
    boolean takesHostMemory() {
        if (takesHostMemory == null) {
            try {
                takesHostMemory = device.limits().sharesHostMemory()
                        && (device.type() == DeviceInfo.Type.CPU || !worker.call(new CarveOutProbe(device), SILENCE));
            } catch (JobFailure failure) {
                takesHostMemory = true;
            }
        }
        return takesHostMemory;
    }

    /** Why the device no longer does a trivial job. An error can spoil a context, so a new worker gets a try too. */
    Optional<String> whyDead() {
        return probe().flatMap(_ -> {
            worker.close();
            return probe();
        });
    }

    private Optional<String> probe() {
        try {
            worker.call(
                    new StressDevice.Probe(device),
                    Collections.max(List.of(requireNonNullElse(timeout, SILENCE), Duration.ofSeconds(10))));
            return Optional.empty();
        } catch (JobFailure failure) {
            return Optional.of("the device no longer answers a trivial job: " + failure.detail());
        }
    }
}
