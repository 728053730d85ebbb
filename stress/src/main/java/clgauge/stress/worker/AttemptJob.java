package clgauge.stress.worker;

import static java.util.stream.Collectors.joining;

import clgauge.common.Text;
import clgauge.common.WrongDataException;
import clgauge.opencl.DeviceInfo;
import clgauge.opencl.OpenClException;
import clgauge.opencl.Resources;
import clgauge.process.ReportingJob;
import clgauge.stress.records.Activity;
import clgauge.stress.records.Attempt;
import clgauge.stress.records.Diagnosis;
import clgauge.stress.records.ErrorMap;
import clgauge.stress.settings.StressSettings;
import clgauge.stress.settings.StressTest;
import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/**
 * Tries one size in the worker.
 *
 * @param burning asks for the settings' burn-in after the proof
 * @param chatty asks for reports within a sweep too, each of which restarts the parent's deadline
 */
public record AttemptJob(
        DeviceInfo info,
        StressTest test,
        StressSettings settings,
        long bytes,
        long seed,
        boolean burning,
        boolean chatty)
        implements ReportingJob<AttemptJob.Update, AttemptJob.Answer> {
    public sealed interface Update extends Serializable {}

    public record Headway(String description) implements Update {}

    /** The parent answers this by killing the worker, since the driver is inside a call and cannot be asked to stop. */
    public record Alarm(String why) implements Update {}

    /** Replaces the maps that were sent before. */
    public record Errors(List<ErrorMap> maps) implements Update {}

    public record Worked(List<Activity> activities) implements Update {}

    /** {@code mayBeCached} says that there was too little memory to push the data out of the caches before a check. */
    public record Answer(Attempt.Outcome outcome, String detail, boolean mayBeCached) implements Serializable {
        public Answer(Attempt.Outcome outcome, String detail) {
            this(outcome, detail, false);
        }
    }

    public static final Duration REPORT_INTERVAL = Duration.ofSeconds(1);

    @Override
    public Answer run(Consumer<Update> updates) {
        StressDevice device = StressDevice.on(info);
        Findings findings = new Findings(maps -> updates.accept(new Errors(maps)), settings.stopOnError());
        AtomicLong lastReport = new AtomicLong(System.nanoTime());
        Consumer<String> report = text -> {
            if (System.nanoTime() - lastReport.get() > REPORT_INTERVAL.toNanos()) {
                lastReport.set(System.nanoTime());
                findings.send();
                updates.accept(new Headway(text));
            }
        };
        boolean proved = false;
        try (HostWatch watch = new HostWatch(device.limits(), bytes, !burning, why -> updates.accept(new Alarm(why)));
                Resources resources = new Resources()) {
            SplittableRandom keys = new SplittableRandom(seed);
            Proof proof = new Proof(device, resources, test, settings, bytes, findings, chatty ? report : text -> {});
            // The search allocates the loads' memory too, so that the size which it finds leaves room for them.
            List<Load> loads = settings.burnIn().isZero()
                    ? List.of()
                    : List.of(
                            new ArithmeticLoad(device, resources, findings),
                            new LinkLoad(device, resources, proof.kernels.staging, findings, seed));
            proof.run(keys.nextLong());
            watch.allIsResident();
            if (burning) {
                BurnIn burnIn = new BurnIn(
                        proof,
                        loads,
                        settings.burnIn(),
                        keys.nextLong(),
                        done -> updates.accept(new Worked(done)),
                        report);
                proved = true;
                burnIn.run();
            }
            if (settings.verifies() && findings.maps().isEmpty()) {
                device.programs.save();
            }
            return answer(findings, new Answer(Attempt.Outcome.OK, burning ? "burn-in" : "", !proof.evictor.isSure()));
        } catch (Findings.Stop stopped) {
            return answer(findings, new Answer(Attempt.Outcome.CORRUPT, ""));
        } catch (WrongDataException e) {
            return new Answer(Attempt.Outcome.CORRUPT, Text.message(e));
        } catch (OpenClException e) {
            // Memory that has already been proved cannot be refused, so that is the driver failing.
            return e.isOutOfMemory() && !proved
                    ? answer(findings, new Answer(Attempt.Outcome.REFUSED, Text.message(e)))
                    : new Answer(Attempt.Outcome.CRASHED, Text.message(e));
        } finally {
            findings.send();
        }
    }

    private static Answer answer(Findings findings, Answer withoutErrors) {
        return findings.maps().isEmpty()
                ? withoutErrors
                : new Answer(
                        Attempt.Outcome.CORRUPT,
                        findings.maps().stream().map(Diagnosis::describe).collect(joining("\n")));
    }
}
