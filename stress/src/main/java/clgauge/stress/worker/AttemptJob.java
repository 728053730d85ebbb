package clgauge.stress.worker;

import clgauge.common.Text;
import clgauge.common.WrongDataException;
import clgauge.opencl.DeviceInfo;
import clgauge.opencl.OpenClException;
import clgauge.opencl.Resources;
import clgauge.process.ReportingJob;
import clgauge.stress.records.Attempt;
import clgauge.stress.settings.StressSettings;
import clgauge.stress.settings.StressTest;
import java.io.Serializable;
import java.time.Duration;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/**
 * One size, tried in the worker.
 *
 * @param hold how long to go on with fresh patterns after the first pass
 * @param chatty whether to report within a pass too; each report restarts the parent's deadline
 */
public record AttemptJob(
        DeviceInfo info, StressTest test, StressSettings settings, long bytes, long seed, Duration hold, boolean chatty)
        implements ReportingJob<AttemptJob.Update, AttemptJob.Answer> {
    public sealed interface Update extends Serializable {}

    public record Step(String description) implements Update {}

    /** The parent answers this by killing the worker, since the driver is inside a call and cannot be asked to stop. */
    public record Alarm(String why) implements Update {}

    public record Answer(Attempt.Outcome outcome, String detail) implements Serializable {}

    public static final Duration REPORT_INTERVAL = Duration.ofSeconds(1);

    @Override
    public Answer run(Consumer<Update> updates) {
        StressDevice device = StressDevice.on(info);
        AtomicLong lastReport = new AtomicLong(System.nanoTime());
        Consumer<String> report = text -> {
            if (System.nanoTime() - lastReport.get() > REPORT_INTERVAL.toNanos()) {
                lastReport.set(System.nanoTime());
                updates.accept(new Step(text));
            }
        };
        SplittableRandom keys = new SplittableRandom(seed);
        int passes = 0;
        try (HostWatch watch = new HostWatch(device.limits(), bytes, why -> updates.accept(new Alarm(why)));
                Resources resources = new Resources()) {
            Proof proof = new Proof(device, resources, test, settings, bytes, chatty ? report : text -> {});
            long start = System.nanoTime();
            do {
                proof.pass(keys.nextLong());
                watch.allIsResident();
                report.accept("pass " + ++passes + " done");
            } while (System.nanoTime() - start < hold.toNanos());
            if (settings.verifies()) {
                device.programs.save();
            }
            return new Answer(Attempt.Outcome.OK, hold.isZero() ? "" : "burn-in: " + passes + " passes");
        } catch (WrongDataException e) {
            return new Answer(Attempt.Outcome.CORRUPT, Text.message(e));
        } catch (OpenClException e) {
            // Memory that has already been proved cannot be refused: that is the driver failing.
            return new Answer(
                    e.isOutOfMemory() && passes == 0 ? Attempt.Outcome.REFUSED : Attempt.Outcome.CRASHED,
                    Text.message(e));
        }
    }
}
