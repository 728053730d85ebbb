package clgauge.startup;

import clgauge.analysis.interval.StoppingRule;
import clgauge.common.Text;
import clgauge.startup.records.Start;
import clgauge.startup.records.StartStep;
import clgauge.startup.worker.Timeline;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes each way of starting once, and then again for as long as the budget allows and the totals are unsettled. */
public final class SetSampling {
    /** The whole answer should cost less than building the programs three times. */
    private static final double BUDGET_IN_FIRST_STARTS = 2.7;

    /** Where time is short, threads get this share of the first start's time. That shows their gain, and is all that a large gain needs. */
    private static final double THREADS_SHARE = 0.35;

    /** A small set gets this long even so, which gives it intervals. */
    private static final double LEAST_BUDGET_SECONDS = 10;

    /** Drawing the report and ending the process take about this long. */
    private static final double REPORT_SECONDS = 1.5;

    /** A process also prepares, verifies and ends, which its start's time leaves out. */
    private static final double UNTIMED_SECONDS = 0.4;

    private final SetRun run;
    private final StoppingRule rule;
    private final long start;
    private double budget;
    private Duration allowedOnThreads = Duration.ZERO;

    /** The budget counts from {@code start}, a reading of {@link System#nanoTime}. */
    public SetSampling(SetRun run, double precision, long start) {
        this.run = run;
        this.rule = new StoppingRule(precision);
        this.start = start;
    }

    /** Without a {@code wanted} budget, the first start sets one. */
    public void measure(@Nullable Duration wanted) {
        run.progress.say(
                Start.FIRST.label() + ", with " + Text.count(run.records.alive().size(), "program"));
        run.takeFirstStart();
        run.noteWhichProgramsCount();
        if (!run.isAlive(Start.FIRST)) {
            return;
        }
        Timeline first = run.records.taken(Start.FIRST).getFirst().timeline();
        double building = (first.of(StartStep.COMPILER) + first.of(StartStep.PROGRAMS)) / 1e6;
        // Finding the programs that fail must not leave the others without time.
        double weeding = Math.max(0, Text.secondsSince(start) - first.total() / 1e6 - 2 * UNTIMED_SECONDS);
        budget = wanted != null
                ? (double) wanted.toMillis() / 1e3
                : weeding + Math.max(LEAST_BUDGET_SECONDS, BUDGET_IN_FIRST_STARTS * building);
        double opening = first.total() / 1e6 - building + UNTIMED_SECONDS;
        double rebuilding = take(Start.CACHED)
                .map(cached -> cached.timeline().of(StartStep.PROGRAMS) / 1e6)
                .orElse(0.0);
        allowedOnThreads = allowedOnThreads(building, first.programs().size());
        take(Start.THREADS);
        announce("getting the binaries");
        // A further worker pays only where there is more work than it takes to open the device.
        run.saveBinaries(
                Math.min(CacheFiller.mostAtOnce(first.programs().size()), 1 + (int) (rebuilding / opening)),
                () -> Duration.ofMillis(Math.round(1e3 * (secondsLeft() - 2 * opening))),
                opening);
        take(Start.BINARIES_FIRST);
        take(Start.BINARIES);
        while (alive().anyMatch(this::isUnsettled)
                && alive().mapToDouble(way -> run.records
                                                        .taken(way)
                                                        .getFirst()
                                                        .timeline()
                                                        .total()
                                                / 1e6
                                        + UNTIMED_SECONDS)
                                .sum()
                        < secondsLeft()) {
            Stream.of(Start.values()).forEach(this::take);
        }
    }

    /** Programs that have been begun are finished, so on a driver that takes one at a time each thread adds one more. */
    private Duration allowedOnThreads(double building, int programs) {
        int threads = CacheFiller.mostAtOnce(programs);
        double seconds = Math.max(building / threads, building * (THREADS_SHARE - (double) threads / programs));
        return secondsLeft() > 2 * building
                ? CacheFiller.NO_END
                : Duration.ofMillis(Math.round(1e3 * Math.min(seconds, THREADS_SHARE * building)));
    }

    private Stream<Start> alive() {
        return Stream.of(Start.values()).filter(run::isAlive);
    }

    private boolean isUnsettled(Start way) {
        return !rule.isSettled(undisturbedTimes(way));
    }

    private double[] undisturbedTimes(Start way) {
        return run.records.taken(way).stream()
                .filter(taken -> !taken.disturbed())
                .mapToDouble(SetRecords.Taken::total)
                .toArray();
    }

    private Optional<SetRecords.Taken> take(Start way) {
        if (run.isAlive(way)) {
            announce(way.label());
        }
        return way == Start.THREADS ? run.take(way, allowedOnThreads) : run.take(way);
    }

    private void announce(String step) {
        run.progress.begin(
                step, Duration.ofNanos(System.nanoTime() - start), Duration.ofMillis(Math.round(1e3 * budget)));
    }

    private double secondsLeft() {
        return budget - REPORT_SECONDS - Text.secondsSince(start);
    }
}
