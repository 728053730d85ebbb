package clgauge.stress;

import static java.util.Objects.requireNonNull;

import clgauge.common.Sizes;
import clgauge.common.Text;
import clgauge.devices.FreeMemory;
import clgauge.opencl.DeviceInfo;
import clgauge.stress.capacity.BackOff;
import clgauge.stress.capacity.Goal;
import clgauge.stress.capacity.Layout;
import clgauge.stress.records.Attempt;
import clgauge.stress.records.Diagnosis;
import clgauge.stress.records.Evidence;
import clgauge.stress.records.Health;
import clgauge.stress.records.StressResult;
import clgauge.stress.settings.StressSettings;
import clgauge.stress.settings.StressTest;
import clgauge.stress.worker.AttemptJob;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Runs one test once: the search for its size, its burn-in if there is to be one, and its verdict. */
final class Repetition {
    private final StressRun run;
    private final StressSettings settings;
    private final DeviceInfo.Limits limits;
    private final StressTest test;
    private final int number;
    private final long start = System.nanoTime();
    private final SplittableRandom seeds;
    private final Evidence evidence;
    private final List<String> notes = new ArrayList<>();
    private final List<Attempt> attempts = new ArrayList<>();
    private Goal goal = new Goal(0, 0, List.of());

    /** This is null for a test that cannot be run. */
    private @Nullable BackOff backOff;

    /** This is set once the test has ended without a size. */
    private StressResult.@Nullable Status ending;

    private boolean mayBeCached;

    Repetition(StressRun run, StressTest test, int number) {
        this.run = run;
        this.settings = run.settings;
        this.limits = run.folder.device().limits();
        this.test = test;
        this.number = number;
        seeds = new SplittableRandom(settings.seed() * 1_000_003 + test.name().hashCode() * 10_007L + number);
        evidence = Evidence.growing(Text.word(test), number);
        run.outcome.evidence().add(evidence);
    }

    StressResult run() {
        readSensors("start");
        run.line.alone(this::findSize);
        if (!settings.burnIn().isZero()) {
            int together = run.line.await(sizeToBurn() > 0);
            if (burnIn()) {
                notes.add(BurnInSummary.of(
                        evidence,
                        together,
                        evidence.timeline().stream()
                                .anyMatch(row -> row.at() * 1e3
                                        >= (double) settings.burnIn().toMillis())));
            }
        }
        readSensors("end");
        return verdict();
    }

    private void readSensors(String during) {
        run.sensors.read(during).ifPresent(evidence.sensors()::add);
    }

    private void findSize() {
        if (limits.maxAllocation() > limits.globalMemory()) {
            end(
                    StressResult.Status.FAIL,
                    "the device reports a largest allocation that is more than its global memory");
        } else if (test.kind.isImage() && !limits.hasImages()) {
            end(StressResult.Status.SKIPPED, "the device has no image support");
        } else if (run.whyEnded != null) {
            end(StressResult.Status.SKIPPED, run.whyEnded);
        } else {
            goal = Goal.of(test, settings, limits, run.supervisor.takesHostMemory(), FreeMemory.usableBytes());
            if (goal.bytes() == 0 || Layout.largestObject(test.kind, limits) == 0) {
                end(StressResult.Status.SKIPPED, "there is not one MiB to test");
            } else {
                backOff = new BackOff(goal.bytes() / Sizes.MIB, settings.requiredPercent());
                search(backOff);
            }
        }
    }

    private void search(BackOff sizes) {
        while (ending == null && sizes.next().isPresent()) {
            weigh(sizes, attempt(sizes.next().getAsLong() * Sizes.MIB, false), false);
        }
    }

    /** Memory that failed its proof is burnt in all the same, since that is what maps its errors. */
    private long sizeToBurn() {
        if (ending == null) {
            return requireNonNull(backOff).achieved() * Sizes.MIB;
        }
        return evidence.errors().isEmpty() || settings.stopOnError() || run.whyEnded != null ? 0 : last().bytes();
    }

    /** Returns whether any of it ran. A size that is refused this time sends the search on below it. */
    private boolean burnIn() {
        for (long size = sizeToBurn(); size > 0; size = sizeToBurn()) {
            boolean alreadyFailed = ending != null;
            try (SensorPoll poll = new SensorPoll(
                    () -> readSensors(Evidence.BURNING), StressSettings.recordingInterval(settings.burnIn()))) {
                attempt(size, true);
            }
            if (alreadyFailed && last().outcome() == Attempt.Outcome.CORRUPT) {
                // The burn-in's account of the errors is the fuller one.
                notes.clear();
            }
            if (!alreadyFailed || last().outcome().isFinding()) {
                weigh(requireNonNull(backOff), last(), true);
            }
            if (ending != null || last().outcome() == Attempt.Outcome.OK) {
                break;
            }
            run.line.alone(() -> search(requireNonNull(backOff)));
        }
        return !evidence.timeline().isEmpty();
    }

    private void weigh(BackOff sizes, Attempt attempt, boolean burning) {
        if (attempt.outcome() == Attempt.Outcome.CORRUPT
                || (attempt.outcome().isFinding() && (burning || settings.stopOnError()))) {
            end(StressResult.Status.FAIL, describe(attempt));
        } else if (!evidence.errors().isEmpty()) {
            // The attempt was cut off after it had met wrong data, which no smaller size makes good.
            end(
                    StressResult.Status.FAIL,
                    describe(attempt) + "\n"
                            + Diagnosis.describe(evidence.errors().getFirst()));
        } else {
            sizes.record(attempt.bytes() / Sizes.MIB, attempt.outcome() == Attempt.Outcome.OK);
            if (attempt.outcome() != Attempt.Outcome.OK) {
                run.supervisor.whyDead().ifPresent(why -> {
                    run.whyEnded = "the device stopped answering in an earlier test";
                    end(StressResult.Status.FAIL, describe(attempt) + "\n" + why);
                });
            }
        }
    }

    private void end(StressResult.Status status, String why) {
        ending = status;
        notes.add(why);
    }

    private Attempt last() {
        return attempts.getLast();
    }

    private Attempt attempt(long bytes, boolean burning) {
        long begun = System.nanoTime();
        String size = "    " + run.prefix + Sizes.mebibytes(bytes) + ": ";
        AttemptJob.Answer answer = run.supervisor.attempt(
                test,
                bytes,
                seeds.nextLong(),
                burning,
                evidence,
                step -> {
                    run.progress.detail(size
                            + (burning
                                    ? (long) Text.secondsSince(begun) + " s into a burn-in of "
                                            + settings.burnIn().toSeconds() + " s, "
                                    : "")
                            + step);
                    run.saveIfDue();
                },
                run::save);
        Attempt attempt = new Attempt(
                Text.word(test),
                Text.word(settings.mode()),
                number,
                bytes,
                answer.outcome(),
                answer.detail(),
                Text.secondsSince(begun));
        mayBeCached = answer.outcome() == Attempt.Outcome.OK ? answer.mayBeCached() : mayBeCached;
        attempts.add(attempt);
        run.outcome.attempts().add(attempt);
        run.save();
        run.progress.say(size + (burning ? "burn-in " : "") + Text.word(attempt.outcome()));
        return attempt;
    }

    private boolean troubled() {
        return attempts.stream().anyMatch(attempt -> attempt.outcome().isFinding());
    }

    private StressResult verdict() {
        Health health = Health.of(evidence);
        List<String> lines = new ArrayList<>(
                health.remarks().stream().map(Health.Remark::sentence).toList());
        if (ending != null || health.fails()) {
            lines.addAll(ending != null ? 0 : lines.size(), notes);
            String cause = Text.firstLine(lines.getFirst());
            lines.addAll(goal.lowerings());
            return row(health.fails() ? StressResult.Status.FAIL : requireNonNull(ending), null, lines, cause);
        }
        BackOff sizes = requireNonNull(backOff);
        lines.addAll(0, limitsOf(sizes));
        lines.addAll(notes);
        String cause = Text.firstLine(String.join("\n", lines));
        lines.addAll(0, goal.lowerings());
        return row(sizes.verdict(), sizes.achieved() * Sizes.MIB, lines, cause);
    }

    /** Says what kept the size down, and what the result does not prove. */
    private List<String> limitsOf(BackOff sizes) {
        // The smallest size that failed shows what the limit is made of.
        List<String> lines = new ArrayList<>(attempts.stream()
                .filter(attempt -> troubled() ? attempt.outcome().isFinding() : attempt.outcome() != Attempt.Outcome.OK)
                .min(Comparator.comparingLong(Attempt::bytes))
                .map(Repetition::describe)
                .stream()
                .toList());
        if (sizes.verdict() == StressResult.Status.FAIL) {
            lines.add("less than the " + Sizes.mebibytes(sizes.floor() * Sizes.MIB) + " that are required");
        }
        if (!settings.verifies()) {
            lines.add("UNVERIFIED: the memory was not " + (settings.fills() ? "checked" : "filled")
                    + ", so the driver may not really have it");
        } else if (mayBeCached) {
            lines.add("there was too little memory to empty the caches, so some checks may have read those");
        }
        return lines;
    }

    private StressResult row(StressResult.Status status, @Nullable Long achieved, List<String> lines, String cause) {
        int objects = achieved == null
                ? 0
                : Layout.objectSizes(test.kind, limits, achieved).size();
        boolean finding = troubled() || status == StressResult.Status.FAIL;
        return new StressResult(
                Text.word(test),
                Text.word(settings.mode()),
                number,
                status,
                goal.bytes(),
                achieved,
                objects,
                objects > 0 && settings.verifies(),
                Text.secondsSince(start),
                goal.reported(),
                String.join("\n", lines),
                finding ? run.folder.commandFor(settings.repeating(test)) : "",
                finding,
                cause);
    }

    private static String describe(Attempt attempt) {
        return Text.word(attempt.outcome()) + " at " + Sizes.mebibytes(attempt.bytes()) + ": " + attempt.detail();
    }
}
