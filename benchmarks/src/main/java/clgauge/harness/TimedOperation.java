package clgauge.harness;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import clgauge.analysis.interval.Estimate;
import clgauge.analysis.interval.Robust;
import clgauge.analysis.interval.StoppingRule;
import clgauge.harness.declare.InRounds;
import clgauge.harness.worker.Outcome;
import clgauge.harness.worker.Trial;
import clgauge.model.Bound;
import clgauge.model.Family;
import clgauge.model.Figure;
import clgauge.model.Series;
import clgauge.opencl.DeviceInfo;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;

/**
 * Stands for one operation that rounds time again and again. It serves its own case, and the case that is its first
 * phase, if that is planned.
 */
final class TimedOperation {
    /** An operation this long dwarfs what its first run adds, so it need not be run twice in each process. */
    private static final double SLOW_MICROSECONDS = 250_000;

    /** A first build can also load the compiler, so it must be far longer to prove the same. */
    private static final Duration SLOW_FIRST_BUILD = Duration.ofSeconds(2);

    /** This many samples give an interval, so no further one is worth overrunning the budget for. */
    private static final int MOST_OWED = 2;

    /** Builds, loads and reads are what most runs are for, so they count double. */
    private static final double FIRST_PRIORITY = 2;

    /** A settled case still gains from samples that cover the whole run, but only where they come cheap. */
    private static final double SETTLED_PRIORITY = 0.1;

    /** The device's clock is steady, so one sample in this many gives its figures well enough. */
    private static final int DEVICE_CLOCK_EVERY = 4;

    /** Some kinds of work take long to reach their steady speed, so they warm up for at least these milliseconds. */
    private static final Map<Bound, Integer> SETTLING = Map.of(
            // A CPU driver's threads take some 20 ms to settle on their processors.
            Bound.HOST_SCHEDULER, 30,
            // Copies through fresh pages run up to 8% slower at first.
            Bound.HOST_MEMORY, 90);

    final CaseRecord record;
    private final @Nullable CaseRecord firstPhase;
    private final Duration firstBuild;
    private double seconds = Double.MIN_NORMAL;

    private TimedOperation(CaseRecord record, @Nullable CaseRecord firstPhase, Duration firstBuild) {
        this.firstBuild = firstBuild;
        this.record = record;
        this.firstPhase = firstPhase;
    }

    /** Puts each case into exactly one operation. {@code buildTimes} says how long each program's first build took. */
    static List<TimedOperation> covering(List<CaseRecord> cases, Map<String, Duration> buildTimes) {
        Map<Series, CaseRecord> phases = new HashMap<>();
        cases.forEach(record -> record.planned().whole().ifPresent(whole -> phases.put(whole, record)));
        List<TimedOperation> operations = new ArrayList<>(cases.stream()
                .map(record -> new TimedOperation(
                        record,
                        phases.get(record.planned().series()),
                        buildTimes.getOrDefault(record.planned().program(), Duration.ZERO)))
                .toList());
        Set<CaseRecord> carried = operations.stream()
                .flatMap(operation -> Stream.ofNullable(operation.firstPhase))
                .collect(toSet());
        operations.removeIf(operation -> carried.contains(operation.record));
        return operations;
    }

    /** Once this operation's case has ended, its first phase has to show for itself whether it works. */
    Optional<TimedOperation> successor() {
        return Optional.ofNullable(firstPhase).map(phase -> new TimedOperation(phase, null, firstBuild));
    }

    Stream<CaseRecord> records() {
        return Stream.concat(Stream.of(record), Stream.ofNullable(firstPhase));
    }

    int samplesTaken() {
        return record.all().samples().size();
    }

    double seconds() {
        return seconds;
    }

    /** {@code spreads} gives the typical spread of the cases that each part of the machine limits. */
    RoundPlanner.Offer<TimedOperation> offer(StoppingRule rule, Map<Bound, Double> spreads, int leastSamples) {
        double gain = 0;
        for (CaseRecord each : records().toList()) {
            double[] times = each.undisturbed().times();
            double priority = (each.planned().inRounds().first() ? FIRST_PRIORITY : 1)
                    * (rule.isSettled(times) ? SETTLED_PRIORITY : 1);
            gain += rule.gain(times, each.bound().map(spreads::get).orElse(0.0), priority);
        }
        return new RoundPlanner.Offer<>(this, gain, seconds, need(rule, leastSamples));
    }

    private RoundPlanner.Need need(StoppingRule rule, int leastSamples) {
        if (samplesTaken() < leastSamples) {
            return samplesTaken() < MOST_OWED ? RoundPlanner.Need.OWED : RoundPlanner.Need.DUE;
        }
        return unsettledCases(rule) > 0 ? RoundPlanner.Need.WANTED : RoundPlanner.Need.SPARE;
    }

    static Map<Bound, Double> typicalSpreads(List<TimedOperation> operations) {
        return operations.stream()
                .map(operation -> operation.record)
                .filter(record -> record.undisturbed().samples().size() > 1)
                .collect(groupingBy(
                        record -> record.bound().orElseThrow(),
                        Collectors.collectingAndThen(
                                Collectors.toList(),
                                peers -> Robust.median(peers.stream()
                                        .mapToDouble(record -> Estimate.relativeSpread(
                                                record.undisturbed().times()))
                                        .toArray()))));
    }

    long unsettledCases(StoppingRule rule) {
        return records()
                .filter(each -> !rule.isSettled(each.undisturbed().times()))
                .count();
    }

    boolean isOncePerProcess() {
        return record.planned().isOncePerProcess();
    }

    /** Returns the steps of one process's start, in order: of each, the operation that has the fewest samples. */
    static <T> List<T> startSteps(Stream<T> candidates, Function<T, TimedOperation> operation) {
        return List.copyOf(candidates
                .filter(each -> operation.apply(each).isOncePerProcess())
                .collect(toMap(
                        each -> operation.apply(each).record.planned().step(),
                        each -> each,
                        (one, other) -> operation.apply(one).samplesTaken()
                                        <= operation.apply(other).samplesTaken()
                                ? one
                                : other,
                        TreeMap::new))
                .values());
    }

    boolean usesProgram() {
        return !record.planned().program().isEmpty();
    }

    /** Tells whether it goes without a warm-up of its own, unless the user's options ask for one. */
    boolean skipsWarmUp(Options given) {
        return usesProgram()
                && !given.getWarmupIterations().hasValue()
                && !given.getWarmupTime().hasValue()
                && (samplesTaken() == 0
                        ? record.planned().timesColdBuild() && firstBuild.compareTo(SLOW_FIRST_BUILD) > 0
                        : StatUtils.min(record.all().times()) > SLOW_MICROSECONDS);
    }

    long timesFirstInProcess() {
        return record.all().samples().stream()
                .flatMap(sample -> sample.metrics().stream())
                .filter(metric -> metric.name().equals(Figure.FIRST_IN_PROCESS))
                .count();
    }

    Trial.Purpose purpose() {
        int taken = record.undisturbed().samples().size();
        return taken < 2 || taken % DEVICE_CLOCK_EVERY == 0 ? Trial.Purpose.BOTH_CLOCKS : Trial.Purpose.WALL_CLOCK;
    }

    /** Uses the benchmark's own times for a round, wherever the user gave none. */
    Options options(Options given, DeviceInfo device) {
        InRounds declared = record.planned().inRounds();
        // What limits a case is known only from its first sample, which therefore gets the longest warm-up that it
        // could need.
        Bound unknown = device.limits().sharesHostMemory()
                        || record.planned().declaration().family() != Family.DEVICE
                ? Bound.HOST_MEMORY
                : Bound.DEVICE;
        int warmUp =
                Math.max(declared.warmUp(), SETTLING.getOrDefault(record.bound().orElse(unknown), 0));
        return new OptionsBuilder()
                .parent(given)
                .forks(0)
                .warmupIterations(given.getWarmupIterations().orElse(skipsWarmUp(given) ? 0 : 1))
                .warmupTime(given.getWarmupTime().orElse(TimeValue.milliseconds(warmUp)))
                .measurementIterations(given.getMeasurementIterations().orElse(1))
                .measurementTime(given.getMeasurementTime().orElse(TimeValue.milliseconds(declared.measurement())))
                .build();
    }

    void add(Outcome.Measured measured, boolean disturbed, double secondsTaken) {
        // The quickest sample counts, since the others also tuned, loaded the compiler or were disturbed.
        seconds = samplesTaken() == 0 ? secondsTaken : Math.min(seconds, secondsTaken);
        record.add(measured.whole(), disturbed);
        if (firstPhase != null) {
            firstPhase.add(requireNonNull(measured.firstPhase()), disturbed);
        }
    }
}
