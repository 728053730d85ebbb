package clgauge.harness;

import static java.util.Objects.requireNonNull;

import clgauge.analysis.compare.PairedCase;
import clgauge.analysis.interval.Robust;
import clgauge.common.Text;
import clgauge.console.Progress;
import clgauge.harness.worker.Outcome;
import clgauge.model.Series;
import clgauge.process.Background;
import clgauge.process.Child;
import clgauge.process.QuietCompiler;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Measures two sides in fresh pairs of processes that take turns, until each case is decided or the time is up. */
public final class PairLoop {
    /** Holds the same operation on side A and on side B. */
    private static final class Contest {
        final List<TimedOperation> operations;

        /** This is how long its share of a pair took last time. */
        double seconds;

        Contest(List<TimedOperation> operations) {
            this.operations = operations;
        }

        TimedOperation first() {
            return operations.getFirst();
        }

        /** A process has the driver's cache either on or off, and one that times its own start takes only one turn. */
        boolean canShareProcessWith(Contest other) {
            return first().record.planned().driverCache()
                            == other.first().record.planned().driverCache()
                    && first().isOncePerProcess() == other.first().isOncePerProcess();
        }

        boolean hasEnded() {
            return operations.stream().anyMatch(operation -> operation.record.hasEnded());
        }
    }

    /** The pair is the sample, but measuring for less time than its processes took to start would waste them. */
    private static final double MEASURING_PER_START = 1.5;

    /** Starting several processes at once saves time where opening a device mostly waits. */
    private static final int PAIRS_STARTED_AHEAD = 3;

    /** A case whose turns took this long gains more from a fresh pair than from further turns. */
    private static final double SLOW_TURNS_SECONDS = 7;

    private final List<Side> sides;
    private final double threshold;
    private final Duration budget;
    private final long start;
    private final PairLedger ledger;
    private final List<Contest> contests = new ArrayList<>();
    private final Random random = new Random();
    private double startSeconds;

    /** Both sides have the same cases in the same order. The budget counts from {@code start}, a reading of {@link System#nanoTime}. */
    public PairLoop(List<Side> sides, double threshold, Duration budget, long start) {
        this.sides = sides;
        this.threshold = threshold;
        this.budget = budget;
        this.start = start;
        ledger = new PairLedger(
                sides.getFirst().cases().stream()
                        .map(record -> record.planned().series())
                        .toList(),
                threshold);
    }

    /** Builds and tests the programs, and refuses one that does not compile. */
    public void prepare() {
        CompletableFuture<Void> quiet = CompletableFuture.runAsync(QuietCompiler::engage);
        // Nothing is timed yet, so the sides may prepare beside each other.
        CompletableFuture.allOf(sides.stream()
                        .map(side -> Background.run(side::prepare))
                        .toArray(CompletableFuture<?>[]::new))
                .join();
        quiet.join();
    }

    public Map<Series, PairedCase> measure() {
        List<List<TimedOperation>> bySide = sides.stream()
                .map(side -> TimedOperation.covering(side.cases(), Map.of()))
                .toList();
        IntStream.range(0, bySide.getFirst().size())
                .forEach(index -> contests.add(new Contest(
                        bySide.stream().map(operations -> operations.get(index)).toList())));
        try (Progress progress = new Progress(0)) {
            int number = 0;
            for (List<Contest> next = nextPair(); !next.isEmpty(); next = nextPair()) {
                progress.begin(
                        "pair " + ++number + ", "
                                + Text.count(
                                        undecided()
                                                .flatMap(contest ->
                                                        contest.first().records())
                                                .filter(this::isUndecided)
                                                .count(),
                                        "case")
                                + " undecided",
                        Duration.ofNanos(System.nanoTime() - start),
                        budget);
                if (next.getFirst().first().isOncePerProcess()) {
                    runStarts(TimedOperation.startSteps(next.stream(), Contest::first));
                } else {
                    runPair(next);
                }
                sides.forEach(Side::save);
            }
        }
        return ledger.pairs();
    }

    private boolean isUndecided(CaseRecord record) {
        return ledger.isUndecided(record.planned().series());
    }

    private Stream<Contest> undecided() {
        return contests.stream()
                .filter(contest ->
                        !contest.hasEnded() && contest.first().records().anyMatch(this::isUndecided));
    }

    private double secondsLeft() {
        return (double) budget.toMillis() / 1e3 - Text.secondsSince(start);
    }

    /** Every case gets one pair whatever the budget, so that each side has been verified. */
    private boolean fits(Contest contest, double before) {
        return contest.first().samplesTaken() == 0 || before + contest.seconds <= secondsLeft();
    }

    /** A pair takes the cases that are like the one with the fewest pairs. */
    private List<Contest> nextPair() {
        for (Contest ended : contests.stream().filter(Contest::hasEnded).toList()) {
            contests.remove(ended);
            Optional.of(ended.operations.stream()
                            .flatMap(operation -> operation.successor().stream())
                            .toList())
                    .filter(phases -> !phases.isEmpty())
                    .map(Contest::new)
                    .filter(phase -> !phase.hasEnded())
                    .ifPresent(contests::add);
        }
        List<Contest> open = new ArrayList<>(
                undecided().filter(contest -> fits(contest, startSeconds)).toList());
        Collections.shuffle(open, random);
        open.stream()
                .min(Comparator.comparingInt(contest -> contest.first().samplesTaken()))
                .ifPresent(neediest -> open.removeIf(contest -> !contest.canShareProcessWith(neediest)));
        return open;
    }

    /** A case that ends may have damaged its process, so the pair ends with it. */
    private void runPair(List<Contest> chosen) {
        long began = System.nanoTime();
        List<CompletableFuture<Optional<Child>>> starting = IntStream.range(0, sides.size())
                .mapToObj(side -> Background.supply(
                        () -> sides.get(side).take(chosen.getFirst().operations.get(side), PAIRS_STARTED_AHEAD)))
                .toList();
        List<Child> processes =
                starting.stream().flatMap(process -> process.join().stream()).toList();
        double taken = Text.secondsSince(began);
        startSeconds = startSeconds == 0
                ? taken / PAIRS_STARTED_AHEAD
                : startSeconds + (taken - startSeconds) / PAIRS_STARTED_AHEAD;
        try {
            for (Contest contest : chosen) {
                if (processes.size() < sides.size()
                        || (fits(contest, 0)
                                && !takeTurns(
                                        contest, processes, MEASURING_PER_START * startSeconds / chosen.size()))) {
                    return;
                }
            }
        } finally {
            processes.parallelStream().forEach(Child::close);
        }
    }

    /** A step of a process's start happens only once, so each turn is a process of its own. */
    private void runStarts(List<Contest> steps) {
        long began = System.nanoTime();
        sides.forEach(Side::endIdleProcesses);
        List<Turns> turns = Stream.generate(Turns::new).limit(steps.size()).toList();
        for (int side : Turns.nextSides(random)) {
            try (Child process = sides.get(side)
                    .take(steps.getFirst().operations.get(side), 1)
                    .orElse(null)) {
                for (int step = 0; step < steps.size(); step++) {
                    if (process == null || !takeTurn(steps.get(step), side, process, turns.get(step))) {
                        return;
                    }
                }
            }
        }
        for (int step = 0; step < steps.size(); step++) {
            record(steps.get(step), turns.get(step), Text.secondsSince(began));
        }
    }

    /** Returns whether the case is still alive. */
    private boolean takeTurns(Contest contest, List<Child> processes, double seconds) {
        long began = System.nanoTime();
        Turns turns = new Turns();
        do {
            for (int side : Turns.nextSides(random)) {
                if (!takeTurn(contest, side, processes.get(side), turns)) {
                    return false;
                }
            }
        } while (secondsLeft() > 0
                && Text.secondsSince(began)
                        < (turns.areTooFew(threshold) ? Math.max(seconds, SLOW_TURNS_SECONDS) : seconds));
        record(contest, turns, Text.secondsSince(began));
        return true;
    }

    private boolean takeTurn(Contest contest, int side, Child process, Turns turns) {
        Optional<Side.Turn> turn = sides.get(side).turn(process, contest.operations.get(side), turns.taken(side) == 0);
        turn.ifPresent(taken -> turns.add(side, taken));
        return turn.isPresent();
    }

    private void record(Contest contest, Turns turns, double seconds) {
        contest.seconds = seconds;
        for (int side = 0; side < sides.size(); side++) {
            contest.operations.get(side).add(turns.joined(side), turns.wereAllDisturbed(), seconds);
        }
        List<CaseRecord> records = contest.first().records().toList();
        for (int phase = 0; phase < records.size() && !turns.wereAllDisturbed(); phase++) {
            ledger.add(
                    records.get(phase).planned().series(),
                    Robust.median(turns.slowdowns(
                            phase == 0 ? Outcome.Measured::whole : measured -> requireNonNull(measured.firstPhase()))));
        }
    }
}
