package clgauge.stress;

import clgauge.common.Text;
import clgauge.common.WrongDataException;
import clgauge.opencl.DeviceInfo;
import clgauge.opencl.OpenClException;
import clgauge.opencl.Resources;
import clgauge.process.Job;
import clgauge.results.Attempt;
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
record AttemptJob(
        DeviceInfo device,
        StressTest test,
        StressSettings settings,
        long bytes,
        long seed,
        Duration hold,
        boolean chatty)
        implements Job<AttemptJob.Answer> {

    record Answer(Attempt.Outcome outcome, String detail) implements Serializable {}

    static final Duration REPORT_INTERVAL = Duration.ofSeconds(1);

    @Override
    public Answer run(Consumer<Serializable> updates) {
        Rig rig = Rig.on(device);
        AtomicLong lastReport = new AtomicLong(System.nanoTime());
        Consumer<String> report = text -> {
            if (System.nanoTime() - lastReport.get() > REPORT_INTERVAL.toNanos()) {
                lastReport.set(System.nanoTime());
                updates.accept(text);
            }
        };
        SplittableRandom keys = new SplittableRandom(seed);
        int passes = 0;
        try (HostWatch watch = new HostWatch(device.limits(), bytes, updates);
                Resources resources = new Resources()) {
            Proof proof = new Proof(rig, resources, test, settings, bytes, chatty ? report : text -> {});
            long start = System.nanoTime();
            do {
                proof.pass(keys.nextLong());
                watch.allIsResident();
                report.accept("pass " + ++passes + " done");
            } while (System.nanoTime() - start < hold.toNanos());
            if (settings.verifies()) {
                rig.programs.save();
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
