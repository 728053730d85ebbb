package clgauge.startup;

import static java.util.Objects.requireNonNull;

import clgauge.common.Text;
import clgauge.harness.CaseSamples;
import clgauge.harness.worker.Outcome;
import clgauge.harness.worker.PackedJmhResult;
import clgauge.harness.worker.Sample;
import clgauge.model.Bound;
import clgauge.model.Conditions;
import clgauge.model.Contention;
import clgauge.model.Figure;
import clgauge.model.Series;
import clgauge.programs.ProgramSet;
import clgauge.programs.SourceProgram;
import clgauge.startup.records.SetSeries;
import clgauge.startup.records.Start;
import clgauge.startup.records.StartStep;
import clgauge.startup.worker.Timeline;
import clgauge.store.FigureSheet;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Holds what is known of a set's starts so far, and writes it as figures. */
final class SetRecords {
    /** {@code estimated} is the time of the programs that it left out, and {@code estimatedPrograms} their number. */
    record Taken(Timeline timeline, boolean disturbed, int threads, double estimated, int estimatedPrograms) {
        double total() {
            return timeline.total() + estimated;
        }
    }

    private record Ending(Figure.Status status, String why, String repeat) {}

    final SetSeries names;
    private final List<SourceProgram> programs;
    private final double precision;
    private final Map<Start, List<Taken>> starts = new EnumMap<>(Start.class);
    private final Map<Series, Ending> endings = new HashMap<>();
    private final Map<String, Duration> saving = new HashMap<>();

    SetRecords(ProgramSet set, double precision) {
        names = new SetSeries(set.name());
        programs = set.programs();
        this.precision = precision;
    }

    List<Taken> taken(Start start) {
        return starts.computeIfAbsent(start, _ -> new ArrayList<>());
    }

    void end(Series series, Figure.Status status, String why, String repeat) {
        endings.putIfAbsent(series, new Ending(status, why, status.isFinding() ? repeat : ""));
    }

    boolean hasEnded(Series series) {
        return endings.containsKey(series);
    }

    List<SourceProgram> alive() {
        return programs.stream()
                .filter(program -> !hasEnded(names.program(program.name())))
                .toList();
    }

    /** Holds the time that each program took to save, by name. One that is absent has not had its turn. */
    Map<String, Duration> saving() {
        return saving;
    }

    /** Writes both sheets, and returns the rows of {@code results.csv}. */
    List<Figure> save(Path folder, Conditions conditions) {
        List<CaseSamples> cases = Stream.concat(
                        Stream.of(Start.values()).map(this::total),
                        programs.stream().map(this::program))
                .toList();
        cases.forEach(each -> each.allowForDrift(conditions));
        List<Figure> results =
                cases.stream().flatMap(each -> each.results().stream()).toList();
        FigureSheet.SAMPLES.write(
                folder,
                cases.stream().flatMap(each -> each.sampleRows().stream()).toList());
        FigureSheet.RESULTS.write(folder, results);
        return results;
    }

    private CaseSamples total(Start start) {
        return filled(
                names.total(start),
                samples -> taken(start).forEach(taken -> {
                    List<Sample.Metric> metrics = new ArrayList<>();
                    taken.timeline()
                            .steps()
                            .forEach((step, time) -> metrics.add(new Sample.Metric(
                                    Text.word(step),
                                    time + (step == StartStep.PROGRAMS ? taken.estimated() : 0),
                                    "us")));
                    metrics.add(new Sample.Metric(SetSeries.THREADS, taken.threads(), "threads"));
                    metrics.add(new Sample.Metric(SetSeries.ESTIMATED, taken.estimatedPrograms(), "programs"));
                    samples.add(
                            figures(
                                    taken.total(),
                                    metrics,
                                    taken.estimatedPrograms() == 0
                                            ? ""
                                            : "estimated for " + Text.count(taken.estimatedPrograms(), "program")),
                            taken.disturbed());
                }));
    }

    private CaseSamples program(SourceProgram program) {
        return filled(names.program(program.name()), samples -> {
            for (int index = 0; index < taken(Start.FIRST).size(); index++) {
                Timeline.Ready first = requireNonNull(ready(Start.FIRST, index, program));
                List<Sample.Metric> metrics = new ArrayList<>();
                for (Start start : List.of(Start.CACHED, Start.BINARIES_FIRST, Start.BINARIES)) {
                    Optional.ofNullable(ready(start, index, program))
                            .ifPresent(ready ->
                                    metrics.add(new Sample.Metric(Text.word(start), ready.microseconds(), "us")));
                }
                if (index == 0) {
                    metrics.add(new Sample.Metric(SetSeries.KERNELS, first.kernels(), "kernels"));
                    metrics.add(new Sample.Metric(SetSeries.LAUNCHED, first.launched() ? 1 : 0, "tests"));
                    Optional.ofNullable(saving.get(program.name()))
                            .filter(time -> !time.isZero())
                            .ifPresent(time -> metrics.add(
                                    new Sample.Metric(SetSeries.SAVE, (double) time.toNanos() / 1e3, "us")));
                }
                samples.add(
                        figures(first.microseconds(), metrics, ""),
                        taken(Start.FIRST).get(index).disturbed());
            }
        });
    }

    /** A start that has failed takes its figures away from every program too. */
    private Timeline.@Nullable Ready ready(Start start, int index, SourceProgram program) {
        return index >= taken(start).size() || (start != Start.FIRST && hasEnded(names.total(start)))
                ? null
                : taken(start).get(index).timeline().programs().get(program.name());
    }

    private CaseSamples filled(Series series, Consumer<CaseSamples> fill) {
        CaseSamples samples = new CaseSamples(series, precision);
        Ending ending = endings.get(series);
        if (ending == null) {
            fill.accept(samples);
        } else {
            samples.end(ending.status(), ending.why(), ending.repeat());
        }
        return samples;
    }

    private static Outcome.Figures figures(double microseconds, List<Sample.Metric> metrics, String remarks) {
        return new Outcome.Figures(
                new Sample(
                        microseconds,
                        null,
                        metrics,
                        remarks,
                        "",
                        Bound.HOST_PROCESSOR,
                        Contention.NONE,
                        PackedJmhResult.NONE),
                Map.of());
    }
}
