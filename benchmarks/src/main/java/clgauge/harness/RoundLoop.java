package clgauge.harness;

import static java.util.Objects.requireNonNull;

import clgauge.analysis.interval.StoppingRule;
import clgauge.common.Text;
import clgauge.console.Progress;
import clgauge.devices.DriverCache;
import clgauge.harness.worker.OpenDevice;
import clgauge.model.Bound;
import clgauge.model.Conditions;
import clgauge.process.Child;
import clgauge.process.JobFailure;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Measures in rounds: each is a fresh process that takes one sample of many cases, in a new order, on one context. */
final class RoundLoop {
    /** This stands in for the time from one round to the next of its kind, until that has been measured. */
    private static final double GUESSED_ROUND_SECONDS = 3;

    private final TrialRunner trials;
    private final Sampling.Rounds sampling;
    private final StoppingRule rule;
    private final long start;
    private final ProcessSupply supply;
    private final List<TimedOperation> operations = new ArrayList<>();
    private final Map<DriverCache, Long> lastRoundStart = new EnumMap<>(DriverCache.class);
    /**
     * This holds what the last round took beyond its operations, such as loading the compiler and ending the process.
     */
    private final Map<DriverCache, Double> overheadSeconds = new EnumMap<>(DriverCache.class);

    private final Progress progress = new Progress(0);

    /** The budget counts from {@code start}, a reading of {@link System#nanoTime}. */
    RoundLoop(TrialRunner trials, ProcessSupply supply, Sampling.Rounds sampling, long start) {
        this.trials = trials;
        this.supply = supply;
        this.sampling = sampling;
        this.start = start;
        rule = new StoppingRule(sampling.precision());
    }

    /** Starts the first rounds' processes, while the programs are still being prepared. */
    void stockProcesses() {
        if (trials.records().cases().stream()
                .anyMatch(record -> record.planned().isOncePerProcess())) {
            // Those rounds time their own start, and so begin alone.
            return;
        }
        trials.records().cases().stream()
                .map(record -> record.planned().driverCache())
                .distinct()
                .forEach(cache -> supply.stock(cache, roundsLeft(cache)));
    }

    /** Estimates how many more processes with this cache the budget has room for. */
    private int roundsLeft(DriverCache cache) {
        Long last = lastRoundStart.get(cache);
        return (int) Math.max(
                1, Math.ceil(secondsLeft() / (last == null ? GUESSED_ROUND_SECONDS : Text.secondsSince(last))));
    }

    /** {@code buildTimes} says how long each program's first build took. */
    void measure(Map<String, Duration> buildTimes) {
        operations.addAll(TimedOperation.covering(
                trials.records().cases().stream()
                        .filter(record -> !record.hasEnded())
                        .toList(),
                buildTimes));
        int number = 0;
        for (Optional<RoundPlanner.Round<TimedOperation>> round = nextRound(); round.isPresent(); round = nextRound()) {
            long unsettled = operations.stream()
                    .mapToLong(operation -> operation.unsettledCases(rule))
                    .sum();
            progress.begin(
                    "round " + ++number + ", " + Text.count(unsettled, "case") + " not yet settled",
                    Duration.ofNanos(System.nanoTime() - start),
                    sampling.budget());
            run(inOrder(round.get()));
        }
        progress.close();
    }

    private double secondsLeft() {
        return (double) sampling.budget().toMillis() / 1e3 - Text.secondsSince(start);
    }

    /** A process has the driver's cache either on or off, so each state bids for the round. */
    private Optional<RoundPlanner.Round<TimedOperation>> nextRound() {
        Map<Bound, Double> spreads = TimedOperation.typicalSpreads(operations);
        boolean mayStartAlone = !supply.holdsIdleProcesses() && secondsLeft() > GUESSED_ROUND_SECONDS;
        return Stream.of(DriverCache.values())
                .map(cache -> RoundPlanner.bestRound(
                        operations.stream()
                                .filter(operation -> operation.record.planned().driverCache() == cache)
                                .map(operation -> operation.offer(rule, spreads, sampling.leastSamples()))
                                .filter(offer -> !offer.operation().isOncePerProcess()
                                        || offer.need().isPressing()
                                        || mayStartAlone)
                                .toList(),
                        supply.secondsForEach(cache) + overheadSeconds.getOrDefault(cache, 0.0),
                        secondsLeft() - supply.secondsToTake(cache)))
                .filter(round -> round.isWanted() && !trials.records().mustStop())
                .max(Comparator.comparing(RoundPlanner.Round<TimedOperation>::isPressing)
                        .thenComparingInt(round -> round.isPressing() ? -fewestSamples(round) : 0)
                        .thenComparingDouble(RoundPlanner.Round::gainPerSecond));
    }

    private static int fewestSamples(RoundPlanner.Round<TimedOperation> round) {
        return round.offers().stream()
                .mapToInt(offer -> offer.operation().samplesTaken())
                .min()
                .orElse(0);
    }

    /**
     * Shuffles the round, with three exceptions. The steps of a process's start come first. Otherwise the programs take turns at being the first thing that a process does.
     * And small commands to a CPU driver come before heavy work, after which Linux keeps their threads on one processor
     * for a while.
     */
    private List<RoundPlanner.Offer<TimedOperation>> inOrder(RoundPlanner.Round<TimedOperation> round) {
        List<RoundPlanner.Offer<TimedOperation>> order = new ArrayList<>(round.offers());
        Collections.shuffle(order);
        order.sort(Comparator.comparing(
                offer -> !offer.operation().record.bound().equals(Optional.of(Bound.HOST_SCHEDULER))));
        order.stream()
                .filter(offer ->
                        offer.operation().usesProgram() && !offer.operation().skipsWarmUp(trials.options()))
                .min(Comparator.comparingLong(offer -> offer.operation().timesFirstInProcess()))
                .ifPresent(first -> Collections.rotate(order.subList(0, order.indexOf(first) + 1), 1));
        DriverCache cache = order.getFirst().operation().record.planned().driverCache();
        // A process that starts alone takes every step anyway, so all are timed.
        if (order.removeIf(offer -> offer.operation().isOncePerProcess())) {
            order.addAll(
                    0,
                    TimedOperation.startSteps(
                                    operations.stream()
                                            .filter(operation ->
                                                    operation.record.planned().driverCache() == cache),
                                    operation -> operation)
                            .stream()
                            .map(step -> new RoundPlanner.Offer<>(step, 0, step.seconds(), RoundPlanner.Need.OWED))
                            .toList());
        }
        return order;
    }

    /** A case that ends may have damaged its process, so the round ends with it. The next one takes up the rest. */
    private void run(List<RoundPlanner.Offer<TimedOperation>> order) {
        RunRecords records = trials.records();
        TimedOperation current = order.getFirst().operation();
        DriverCache cache = current.record.planned().driverCache();
        try (Child process = current.isOncePerProcess()
                ? supply.takeUntouched(cache)
                : supply.take(cache, roundsLeft(cache), records::saveAllIfDue)) {
            lastRoundStart.put(cache, System.nanoTime());
            boolean isOpen = !current.isOncePerProcess();
            for (RoundPlanner.Offer<TimedOperation> offer : order) {
                if (!current.record.hasEnded() && offer.fits(secondsLeft())) {
                    current = offer.operation();
                    if (!isOpen && !current.isOncePerProcess()) {
                        process.call(new OpenDevice(trials.device()), trials.deadline());
                        isOpen = true;
                    }
                    sample(process, current);
                }
            }
        } catch (JobFailure failure) {
            records.fail(current.record, failure, progress);
        }
        Conditions conditions = trials.conditions().conditions();
        records.cases().forEach(record -> record.allowForDrift(conditions));
        if (current.record.hasEnded()) {
            operations.remove(current);
            current.successor().ifPresent(operations::add);
            records.saveAll();
        } else {
            records.saveSheets();
            double inOperations = order.stream()
                    .mapToDouble(offer -> offer.operation().seconds())
                    .sum();
            overheadSeconds.put(
                    cache, Math.max(0, Text.secondsSince(requireNonNull(lastRoundStart.get(cache))) - inOperations));
        }
    }

    private void sample(Child process, TimedOperation operation) {
        long began = System.nanoTime();
        trials.trialInRound(
                        process,
                        operation,
                        operation.options(trials.options(), trials.device()),
                        operation.purpose(),
                        progress)
                .ifPresent(measured -> {
                    boolean disturbed = trials.conditions()
                            .notice(
                                    operation.record.planned().series(),
                                    measured.whole().sample());
                    operation.add(measured, disturbed, Text.secondsSince(began));
                    if (operation.samplesTaken() == 1) {
                        trials.records().saveSheets();
                    }
                });
    }
}
