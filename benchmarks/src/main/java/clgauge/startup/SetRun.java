package clgauge.startup;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import clgauge.analysis.interval.Robust;
import clgauge.common.Digest;
import clgauge.common.ExitStatus;
import clgauge.common.Text;
import clgauge.console.Progress;
import clgauge.devices.ChildEnvironment;
import clgauge.harness.CaseSamples;
import clgauge.harness.ConditionsWatch;
import clgauge.model.Bound;
import clgauge.model.Conditions;
import clgauge.model.Figure;
import clgauge.model.Run;
import clgauge.programs.ProgramSet;
import clgauge.programs.SourceProgram;
import clgauge.programs.worker.BuildIntoCache;
import clgauge.startup.records.SetSeries;
import clgauge.startup.records.Start;
import clgauge.startup.worker.StartJob;
import clgauge.startup.worker.Timeline;
import clgauge.store.RunFolder;
import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Takes samples of a set's starts on one device, and saves the records as they arrive. */
public final class SetRun implements AutoCloseable {
    /** An estimate needs at least this many loads. */
    private static final int LEAST_BINARIES = 5;

    final SetRecords records;
    final Progress progress = new Progress(0);
    private final RunFolder run;
    private final Starter starter;
    private final ConditionsWatch conditions;
    private final List<String> arguments;
    private final Map<String, Timeline.Ready> firstResults = new HashMap<>();

    /** {@code arguments} name the set on the command line. */
    public SetRun(
            RunFolder run,
            ProgramSet set,
            List<String> arguments,
            ChildEnvironment environment,
            Duration deadline,
            double precision) {
        this.run = run;
        this.arguments = arguments;
        records = new SetRecords(set, precision);
        starter = new Starter(run.device(), environment, deadline, progress);
        conditions = new ConditionsWatch(run.device());
    }

    /** Returns the settings that a run of this set begins with. */
    public static Map<String, String> settings(ProgramSet set) {
        Map<String, String> settings = new TreeMap<>(set.programs().parallelStream()
                .collect(toMap(program -> Run.sourceSetting(program.name()), SourceProgram::fingerprint)));
        settings.put(Run.MODE_SETTING, set.name());
        if (!set.notes().isEmpty()) {
            settings.put(SetSeries.LEFT_OUT, String.join(" ", set.notes()));
        }
        return settings;
    }

    /**
     * Takes the first sample, and so finds the programs that fail. A start that met one is taken again without it, since a
     * failure also pays costs that would otherwise fall to the next program.
     */
    void takeFirstStart() {
        save();
        List<SourceProgram> untried = records.alive();
        while (!untried.isEmpty() && records.taken(Start.FIRST).isEmpty() && isAlive(Start.FIRST)) {
            boolean isWhole = untried.size() == records.alive().size();
            Starter.Attempt attempt = starter.run(Start.FIRST, untried, List.of(), Map.of(), 1, CacheFiller.NO_END);
            attempt.ended().forEach(this::endProgram);
            save();
            if (attempt.death() != null) {
                fail(
                        Start.FIRST,
                        CaseSamples.statusOf(attempt.death()),
                        attempt.death().detail());
            } else if (attempt.timeline() == null) {
                String culprit = attempt.ended().getLast().program();
                List<SourceProgram> rest = untried.stream()
                        .dropWhile(program -> !program.name().equals(culprit))
                        .filter(program -> !records.hasEnded(records.names.program(program.name())))
                        .toList();
                untried = rest.isEmpty() ? records.alive() : rest;
            } else {
                if (isWhole
                        && !attempt.timeline().programs().isEmpty()
                        && attempt.ended().stream()
                                .noneMatch(end -> end.status().isFinding())) {
                    firstResults.putAll(attempt.timeline().programs());
                    add(Start.FIRST, attempt.timeline(), 1);
                }
                untried = records.alive();
            }
        }
    }

    /** A total without a program that it had before must not pass for a faster one. */
    void noteWhichProgramsCount() {
        List<String> hashes = records.alive().stream()
                .map(program -> run.setting(Run.sourceSetting(program.name())))
                .toList();
        if (run.setting(Run.sourceSetting(records.names.set())).isEmpty()) {
            run.note(
                    Run.sourceSetting(records.names.set()),
                    Digest.of(String.join(" ", hashes)).substring(0, 16));
        }
        if (firstResults.isEmpty() || hashes.isEmpty()) {
            Stream.of(Start.values()).forEach(start -> skip(start, "no start got as far as a program that works"));
        }
        save();
    }

    void endProgram(StartJob.Ended end) {
        SourceProgram program = records.alive().stream()
                .filter(each -> each.name().equals(end.program()))
                .findFirst()
                .orElseThrow();
        records.end(records.names.program(end.program()), end.status(), end.detail(), repeat(program.arguments()));
        progress.say(
                Text.printable(end.program() + ": " + Text.word(end.status()) + ": " + Text.firstLine(end.detail())));
    }

    private String repeat(List<String> words) {
        return run.commandFor(
                Stream.concat(Stream.of("startup"), words.stream()).toList());
    }

    boolean isAlive(Start start) {
        return !records.hasEnded(records.names.total(start));
    }

    private void skip(Start start, String why) {
        records.end(records.names.total(start), Figure.Status.SKIPPED, why, "");
    }

    /** The start that needs this one's driver cache ends with it. */
    private void fail(Start start, Figure.Status status, String why) {
        records.end(records.names.total(start), status, why, repeat(arguments));
        if (start == Start.FIRST || start == Start.BINARIES_FIRST) {
            skip(
                    start == Start.FIRST ? Start.CACHED : Start.BINARIES,
                    "the start that fills the driver's cache failed");
        }
        progress.say(Text.printable(start.label() + ": " + Text.word(status) + ": " + Text.firstLine(why)));
    }

    /** Takes one more sample, unless this way of starting has ended. Every program has worked once, so a failure now is the start's. */
    Optional<SetRecords.Taken> take(Start start) {
        return take(start, CacheFiller.NO_END);
    }

    /** The programs that have not been begun within {@code allowed} are estimated. */
    Optional<SetRecords.Taken> take(Start start, Duration allowed) {
        Map<Boolean, List<SourceProgram>> byHaving = records.alive().stream()
                .collect(groupingBy(
                        program -> !start.loadsBinaries() || records.saving().containsKey(program.name())));
        List<SourceProgram> programs = byHaving.getOrDefault(true, List.of());
        int threads = start == Start.THREADS ? CacheFiller.mostAtOnce(programs.size()) : 1;
        if (start == Start.THREADS && threads == 1) {
            skip(
                    start,
                    programs.size() == 1 ? "there is only one program" : "this machine has room for only one compiler");
        } else if (start == Start.BINARIES_FIRST && !run.device().driver().canStartEmpty()) {
            skip(start, "no way is known to empty this driver's cache");
        }
        if (isAlive(start)) {
            Starter.Attempt attempt = starter.run(
                    start,
                    programs,
                    byHaving.getOrDefault(false, List.of()),
                    programs.stream()
                            .collect(toMap(
                                    SourceProgram::name,
                                    program -> first(program).result())),
                    threads,
                    allowed);
            if (attempt.death() != null) {
                fail(
                        start,
                        CaseSamples.statusOf(attempt.death()),
                        attempt.death().detail());
            } else if (!attempt.ended().isEmpty()) {
                StartJob.Ended end = attempt.ended().getFirst();
                fail(start, end.status(), end.program() + ": " + end.detail());
            } else {
                add(start, requireNonNull(attempt.timeline()), threads);
            }
        }
        save();
        return isAlive(start) ? Optional.of(records.taken(start).getLast()) : Optional.empty();
    }

    private Timeline.Ready first(SourceProgram program) {
        return requireNonNull(firstResults.get(program.name()));
    }

    private void add(Start start, Timeline timeline, int threads) {
        List<Timeline.Ready> missing = records.alive().stream()
                .filter(program -> !timeline.programs().containsKey(program.name()))
                .map(this::first)
                .toList();
        double estimate = missing.isEmpty()
                ? 0
                : start.loadsBinaries()
                        ? Extrapolation.ofLoads(start, timeline, missing)
                        : Extrapolation.ofBuilds(timeline, firstResults.values(), missing);
        records.taken(start)
                .add(new SetRecords.Taken(
                        timeline,
                        conditions.notice(records.names.total(start), Bound.HOST_PROCESSOR, timeline.contention()),
                        threads,
                        estimate,
                        missing.size()));
    }

    /** Gets binaries for as long as {@code timeLeft} allows, and enough for an estimate in any case. After those, programs with few kernels come first, as they give theirs soonest. */
    void saveBinaries(int workers, Supplier<Duration> timeLeft, double graceSeconds) {
        if (isAlive(Start.BINARIES)) {
            List<SourceProgram> alive = records.alive();
            List<SourceProgram> sample = Extrapolation.sampleOf(alive);
            List<BuildIntoCache> jobs = Stream.concat(
                            sample.stream(),
                            alive.stream()
                                    .sorted(Comparator.comparingInt(
                                            program -> first(program).kernels())))
                    .distinct()
                    .map(program -> new BuildIntoCache(program, false))
                    .toList();
            List<Double> seconds = new CopyOnWriteArrayList<>();
            // To finish what takes less than the grace costs little, and is better than any estimate.
            BooleanSupplier mustGoOn = () -> seconds.size() < Math.max(LEAST_BINARIES, sample.size())
                    || Robust.median(seconds.stream()
                                            .mapToDouble(Double::doubleValue)
                                            .toArray())
                                    * jobs.size()
                            < graceSeconds;
            starter.filler()
                    .fill(
                            jobs,
                            workers,
                            () -> mustGoOn.getAsBoolean() ? CacheFiller.NO_END : timeLeft.get(),
                            (program, answer) -> {
                                seconds.add((double) answer.building()
                                                .plus(answer.saving())
                                                .toNanos()
                                        / 1e9);
                                progress.detail("    " + seconds.size() + " of " + jobs.size());
                                if (answer.status() == ExitStatus.OK) {
                                    records.saving().put(program.name(), answer.saving());
                                } else {
                                    fail(
                                            Start.BINARIES,
                                            Figure.Status.FAILED,
                                            program.name() + ": " + answer.account());
                                    skip(Start.BINARIES_FIRST, "a binary could not be saved");
                                }
                            });
        }
    }

    public List<Figure> save() {
        return records.save(run.path(), conditions.conditions());
    }

    public Conditions conditions() {
        return conditions.conditions();
    }

    @Override
    public void close() {
        progress.close();
        conditions.close();
    }
}
