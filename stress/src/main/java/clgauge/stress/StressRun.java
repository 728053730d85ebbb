package clgauge.stress;

import clgauge.common.Sizes;
import clgauge.common.Text;
import clgauge.console.Progress;
import clgauge.devices.DriverCache;
import clgauge.devices.FreeMemory;
import clgauge.opencl.DeviceInfo;
import clgauge.process.Child;
import clgauge.store.RunFolder;
import clgauge.stress.capacity.BackOff;
import clgauge.stress.capacity.Goal;
import clgauge.stress.capacity.Layout;
import clgauge.stress.records.Attempt;
import clgauge.stress.records.StressOutcome;
import clgauge.stress.records.StressRecords;
import clgauge.stress.records.StressResult;
import clgauge.stress.settings.StressSettings;
import clgauge.stress.settings.StressTest;
import clgauge.stress.worker.AttemptJob;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Runs the allocation tests on one device, saving the records after every attempt. */
public final class StressRun {
    private final RunFolder run;
    private final StressSettings settings;
    private final DeviceInfo.Limits limits;
    private final Supervisor supervisor;
    private final Progress progress;
    private final List<StressResult> results = new ArrayList<>();
    private final List<Attempt> attempts = new ArrayList<>();
    private @Nullable String whyDead;

    public StressRun(RunFolder run, StressSettings settings, Child worker, @Nullable Duration timeout) {
        this.run = run;
        this.settings = settings;
        this.limits = run.device().limits();
        this.supervisor = new Supervisor(worker, run.device(), settings, timeout);
        this.progress = new Progress(settings.tests().size() * settings.repetitions());
    }

    /** A CPU driver's memory comes from malloc. In huge pages it is faulted in several times sooner. */
    public static Child newWorker() {
        Map<String, String> environment = new HashMap<>(DriverCache.WARM.environment());
        // The user's own tunables come later, and so win.
        environment.put(
                "GLIBC_TUNABLES", "glibc.malloc.hugetlb=1:" + System.getenv().getOrDefault("GLIBC_TUNABLES", ""));
        return new Child(environment, List.of());
    }

    /** Runs {@code tests}, which are some or all of those in the settings. */
    public StressOutcome execute(List<StressTest> tests) {
        progress.drop((settings.tests().size() - tests.size()) * settings.repetitions());
        save();
        try (progress) {
            for (StressTest test : tests) {
                for (int repetition = 1; repetition <= settings.repetitions(); repetition++) {
                    progress.begin(Text.word(test) + " " + Text.word(settings.mode())
                            + (settings.repetitions() > 1 ? ", repetition " + repetition : ""));
                    results.add(new Search(test, repetition).result());
                    save();
                }
            }
        }
        return new StressOutcome(results, attempts);
    }

    private void save() {
        StressRecords.write(run.path(), new StressOutcome(results, attempts));
    }

    /** One repetition of one test. */
    private final class Search {
        private final StressTest test;
        private final int repetition;
        private final long start = System.nanoTime();
        private final SplittableRandom seeds;
        private final List<String> notes = new ArrayList<>();
        private final List<Attempt> own = new ArrayList<>();

        Search(StressTest test, int repetition) {
            this.test = test;
            this.repetition = repetition;
            this.seeds = new SplittableRandom(
                    settings.seed() * 1_000_003 + test.name().hashCode() * 10_007L + repetition);
        }

        StressResult result() {
            Goal none = new Goal(0, 0, List.of());
            if (limits.maxAllocation() > limits.globalMemory()) {
                return unmeasured(
                        none,
                        StressResult.Status.FAIL,
                        "the device reports a largest allocation that is more than its global memory");
            } else if (test.kind.isImage() && !limits.hasImages()) {
                return unmeasured(none, StressResult.Status.SKIPPED, "the device has no image support");
            } else if (whyDead != null) {
                return unmeasured(none, StressResult.Status.SKIPPED, "the device stopped answering in an earlier test");
            }
            Goal goal = Goal.of(test, settings, limits, FreeMemory.usableBytes());

            if (goal.bytes() == 0 || Layout.largestObject(test.kind, limits) == 0) {
                return unmeasured(goal, StressResult.Status.SKIPPED, "there is not one MiB to test");
            }
            return search(goal);
        }

        private StressResult search(Goal goal) {
            BackOff backOff = new BackOff(goal.bytes() / Sizes.MIB, settings.requiredPercent());
            boolean burntIn = settings.burnIn().isZero();
            while (backOff.next().isPresent() || (!burntIn && backOff.achieved() > 0)) {
                boolean burning = backOff.next().isEmpty();
                long size = backOff.next().orElse(backOff.achieved());
                Attempt attempt = attempt(size * Sizes.MIB, burning ? settings.burnIn() : Duration.ZERO);
                if (attempt.outcome() == Attempt.Outcome.CORRUPT
                        || (burning && attempt.outcome().isFinding())) {
                    return unmeasured(goal, StressResult.Status.FAIL, describe(attempt));
                }
                backOff.record(size, attempt.outcome() == Attempt.Outcome.OK);
                burntIn |= burning && attempt.outcome() == Attempt.Outcome.OK;
                if (attempt.outcome() != Attempt.Outcome.OK) {
                    whyDead = supervisor.whyDead().orElse(null);
                    if (whyDead != null) {
                        return unmeasured(goal, StressResult.Status.FAIL, describe(attempt) + "\n" + whyDead);
                    }
                }
            }
            return measured(goal, backOff);
        }

        private Attempt attempt(long bytes, Duration hold) {
            long begun = System.nanoTime();
            String size = "    " + Sizes.mebibytes(bytes) + ": ";
            AttemptJob.Answer answer =
                    supervisor.attempt(test, bytes, seeds.nextLong(), hold, step -> progress.detail(size + step));
            Attempt attempt = new Attempt(
                    Text.word(test),
                    Text.word(settings.mode()),
                    repetition,
                    bytes,
                    answer.outcome(),
                    answer.detail(),
                    Text.secondsSince(begun));
            own.add(attempt);
            attempts.add(attempt);
            save();
            progress.say(size + Text.word(attempt.outcome()));
            return attempt;
        }

        private boolean troubled() {
            return own.stream().anyMatch(attempt -> attempt.outcome().isFinding());
        }

        private StressResult measured(Goal goal, BackOff backOff) {
            // The smallest size that failed shows what the limit is made of.
            own.stream()
                    .filter(attempt ->
                            troubled() ? attempt.outcome().isFinding() : attempt.outcome() != Attempt.Outcome.OK)
                    .min(Comparator.comparingLong(Attempt::bytes))
                    .ifPresent(attempt -> notes.add(describe(attempt)));
            if (backOff.verdict() == StressResult.Status.FAIL) {
                notes.add("less than the " + Sizes.mebibytes(backOff.floor() * Sizes.MIB) + " that are required");
            }
            if (!settings.verifies()) {
                notes.add("UNVERIFIED: the memory was not " + (settings.fills() ? "checked" : "filled")
                        + ", so the driver may not really have it");
            } else if (!settings.burnIn().isZero() && backOff.achieved() > 0) {
                notes.add(own.get(own.size() - 1).detail());
            }
            return row(goal, backOff.verdict(), backOff.achieved() * Sizes.MIB);
        }

        private StressResult unmeasured(Goal goal, StressResult.Status status, String why) {
            notes.add(why);
            return row(goal, status, null);
        }

        private StressResult row(Goal goal, StressResult.Status status, @Nullable Long achieved) {
            int objects = achieved == null
                    ? 0
                    : Layout.objectSizes(test.kind, limits, achieved).size();
            boolean finding = troubled() || status == StressResult.Status.FAIL;
            List<String> lines = new ArrayList<>(notes);
            // The reason for having no size comes first; a size is read against how its target came about.
            lines.addAll(achieved == null ? lines.size() : 0, goal.lowerings());
            return new StressResult(
                    Text.word(test),
                    Text.word(settings.mode()),
                    repetition,
                    status,
                    goal.bytes(),
                    achieved,
                    objects,
                    objects > 0 && settings.verifies(),
                    Text.secondsSince(start),
                    goal.reported(),
                    String.join("\n", lines),
                    finding ? run.commandFor(settings.repeating(test)) : "",
                    finding,
                    Text.firstLine(String.join("\n", notes)));
        }
    }

    private static String describe(Attempt attempt) {
        return Text.word(attempt.outcome()) + " at " + Sizes.mebibytes(attempt.bytes()) + ": " + attempt.detail();
    }
}
