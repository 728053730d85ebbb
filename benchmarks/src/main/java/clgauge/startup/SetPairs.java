package clgauge.startup;

import static java.util.stream.Collectors.toSet;

import clgauge.analysis.compare.PairedCase;
import clgauge.common.Text;
import clgauge.harness.PairLedger;
import clgauge.model.Figure;
import clgauge.model.Series;
import clgauge.programs.SourceProgram;
import clgauge.startup.records.SetSeries;
import clgauge.startup.records.Start;
import clgauge.startup.worker.StartJob;
import clgauge.startup.worker.Timeline;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lets two sides take turns at starting one set from source, until its totals and programs are decided or the time is up. */
public final class SetPairs {
    private static final List<Start> STARTS = List.of(Start.FIRST, Start.CACHED);

    /** Without a budget it takes at most this many pairs, or a minute's if those are more. */
    private static final int USUAL_PAIRS = 12;

    private static final double LEAST_BUDGET_SECONDS = 56;

    private final List<SetRun> sides;
    private final long start;

    /** The budget counts from {@code start}, a reading of {@link System#nanoTime}. */
    public SetPairs(List<SetRun> sides, long start) {
        this.sides = sides;
        this.start = start;
    }

    public Map<Series, PairedCase> measure(double threshold, @Nullable Duration wanted) {
        SetRun a = sides.get(0);
        a.progress.say("Each side starts once, to find the programs that fail.");
        keepCommonPrograms();
        Set<String> ofB =
                sides.get(1).records.alive().stream().map(SourceProgram::name).collect(toSet());
        List<Series> cases = Stream.concat(
                        STARTS.stream().map(a.records.names::total),
                        a.records.alive().stream()
                                .filter(program -> ofB.contains(program.name()))
                                .map(program -> a.records.names.program(program.name())))
                .toList();
        PairLedger ledger = new PairLedger(cases, threshold);
        double pairSeconds = 0;
        double budget = wanted == null ? LEAST_BUDGET_SECONDS : (double) wanted.toMillis() / 1e3;
        boolean aLeads = false;
        for (int pair = 0;
                sides.stream().allMatch(side -> side.isAlive(Start.FIRST))
                        && cases.stream().anyMatch(ledger::isUndecided)
                        && (pair == 0
                                || (wanted == null && pair < USUAL_PAIRS)
                                || Text.secondsSince(start) + pairSeconds <= budget);
                pair++) {
            long began = System.nanoTime();
            a.progress.begin(
                    "pair " + (pair + 1) + ", "
                            + Text.count(
                                    cases.stream().filter(ledger::isUndecided).count(), "case") + " undecided",
                    Duration.ofNanos(began - start),
                    Duration.ofSeconds(
                            Math.round(wanted == null ? Math.max(budget, (USUAL_PAIRS + 1) * pairSeconds) : budget)));
            // Each side leads in one of every two pairs.
            aLeads = pair % 2 == 0 ? ThreadLocalRandom.current().nextBoolean() : !aLeads;
            for (Start way : STARTS) {
                Optional<SetRecords.Taken> leader = sides.get(aLeads ? 0 : 1).take(way);
                Optional<SetRecords.Taken> follower = sides.get(aLeads ? 1 : 0).take(way);
                if (Stream.of(leader, follower)
                        .allMatch(taken -> taken.isPresent() && !taken.get().disturbed())) {
                    enter(
                            ledger,
                            way,
                            (aLeads ? leader : follower).orElseThrow().timeline(),
                            (aLeads ? follower : leader).orElseThrow().timeline());
                }
            }
            pairSeconds = Text.secondsSince(began);
        }
        return ledger.pairs();
    }

    /** A program that fails on one side must not count on the other. These first starts took no turns, and so are no samples. */
    private void keepCommonPrograms() {
        sides.forEach(SetRun::takeFirstStart);
        List<Set<String>> alive = sides.stream()
                .map(side ->
                        side.records.alive().stream().map(SourceProgram::name).collect(toSet()))
                .toList();
        for (int index = 0; index < sides.size(); index++) {
            SetRun side = sides.get(index);
            SetRun other = sides.get(1 - index);
            Set<String> others = alive.get(1 - index);
            alive.get(index).stream()
                    .filter(name -> !others.contains(name) && other.records.hasEnded(other.records.names.program(name)))
                    .forEach(name -> side.endProgram(
                            new StartJob.Ended(name, Figure.Status.SKIPPED, "the other side has no figure for it")));
            side.records.taken(Start.FIRST).clear();
            side.noteWhichProgramsCount();
        }
    }

    private void enter(PairLedger ledger, Start way, Timeline a, Timeline b) {
        SetSeries names = sides.get(0).records.names;
        ledger.add(names.total(way), Math.log(b.total() / a.total()));
        if (way == Start.FIRST) {
            a.programs()
                    .forEach((name, ofA) -> Optional.ofNullable(b.programs().get(name))
                            .ifPresent(ofB -> ledger.add(
                                    names.program(name), Math.log(ofB.microseconds() / ofA.microseconds()))));
        }
    }
}
