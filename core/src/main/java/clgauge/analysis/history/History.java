package clgauge.analysis.history;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import clgauge.analysis.compare.MethodStep;
import clgauge.common.Text;
import clgauge.model.Observation;
import clgauge.model.RunSummary;
import clgauge.model.Series;
import clgauge.model.Units;
import clgauge.store.HistoryRules;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Judges every series of a history. Devices are kept apart, and so are benchmarks and capacities. */
public final class History {
    public static final int LEAST_NIGHTS = Trend.LEAST_NIGHTS;

    /** No history is taken to be quieter than this: rounded or repeated figures would make any change look certain. */
    private static final double LEAST_NOISE = 0.001;

    /** Holds a full run, and the runs that measured parts of it again. */
    private record Night(RunSummary run, List<RunSummary> rechecks) {}

    private final List<Night> nights = new ArrayList<>();
    private final HistoryRules rules;
    private final double usualThreshold;

    /** Takes the runs oldest first, and returns the most urgent verdict first. */
    public static List<SeriesVerdict> judge(List<RunSummary> runs, HistoryRules rules, double threshold) {
        return runs.stream()
                .collect(groupingBy(RunSummary::track, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .flatMap(track -> new History(track, rules, threshold).verdicts().stream())
                .sorted(Comparator.comparing(SeriesVerdict::status)
                        .thenComparingDouble(verdict -> verdict.since() == null || Double.isNaN(verdict.change())
                                ? 0
                                : -Math.abs(Math.log1p(verdict.change()))))
                .toList();
    }

    private History(List<RunSummary> track, HistoryRules rules, double usualThreshold) {
        this.rules = rules;
        this.usualThreshold = usualThreshold;
        for (RunSummary run : track) {
            if (!run.isRecheck()) {
                nights.add(new Night(run, new ArrayList<>()));
            } else if (!nights.isEmpty()) {
                nights.getLast().rechecks().add(run);
            }
        }
    }

    private List<SeriesVerdict> verdicts() {
        return nights.stream()
                .flatMap(night -> night.run().observations().keySet().stream())
                .distinct()
                .toList()
                .parallelStream()
                .flatMap(series -> verdict(series).stream())
                .toList();
    }

    /** Returns nothing for a series that is gone, if its disappearance was accepted. */
    private Optional<SeriesVerdict> verdict(Series series) {
        Set<String> acceptedRuns = rules.acceptedRuns(series);
        List<Night> measured = new ArrayList<>();
        List<Observation> observations = new ArrayList<>();
        int accepted = 0;
        int afterLastValue = 0;
        String note = "";
        for (int index = 0; index < nights.size(); index++) {
            Night night = nights.get(index);
            accepted = acceptedRuns.contains(night.run().name()) ? measured.size() : accepted;
            Observation observation = night.run().observations().get(series);
            if (observation != null && observation.isOk()) {
                Observation previous = observations.isEmpty() ? observation : observations.getLast();
                if (observation.wasEditedSince(previous)
                        || Double.isNaN(Units.factor(previous.unit(), observation.unit()))) {
                    // What is measured has changed, so the older figures say nothing of the driver.
                    measured.clear();
                    observations.clear();
                    accepted = 0;
                    note = "it starts afresh at " + night.run().name() + ", where its "
                            + (previous.unit().equals(observation.unit()) ? "kernel was edited" : "unit changed");
                }
                measured.add(night);
                observations.add(observation);
                afterLastValue = index + 1;
            }
        }
        return afterLastValue == nights.size()
                ? Optional.of(trend(series, measured, observations, accepted, note))
                : withoutValue(series, accepted < measured.size() ? afterLastValue : 0);
    }

    private RunSummary latest() {
        return nights.getLast().run();
    }

    /** {@code lost} is the first night without a value, or 0 if none is expected. */
    private Optional<SeriesVerdict> withoutValue(Series series, int lost) {
        Observation tonight = latest().observations().get(series);
        if (lost == 0) {
            return Optional.ofNullable(tonight)
                    .map(never -> new SeriesVerdict(
                            series,
                            latest(),
                            SeriesVerdict.Status.INSUFFICIENT,
                            null,
                            null,
                            Double.NaN,
                            "no figure yet: " + never.problem(),
                            List.of(),
                            new double[0],
                            ""));
        }
        return Optional.of(new SeriesVerdict(
                series,
                latest(),
                SeriesVerdict.Status.BROKEN,
                nights.get(lost - 1).run(),
                nights.get(lost).run(),
                Double.NaN,
                tonight == null ? "no longer measured" : tonight.problem(),
                List.of(),
                new double[0],
                ""));
    }

    private SeriesVerdict trend(
            Series series, List<Night> measured, List<Observation> observations, int accepted, String note) {
        String unit = observations.getLast().unit();
        int sign = Units.lowerIsBetter(unit) ? 1 : -1;
        ToDoubleFunction<Observation> inUnit =
                observation -> observation.value() * Units.factor(observation.unit(), unit);
        double[] values = observations.stream().mapToDouble(inUnit).toArray();
        double[] rechecks = measured.stream()
                .mapToDouble(night -> night.rechecks().stream()
                        .flatMap(run -> Stream.ofNullable(run.observations().get(series)))
                        .filter(Observation::isOk)
                        .mapToDouble(observation -> sign * Math.log(inUnit.applyAsDouble(observation)))
                        .min()
                        .orElse(Double.NaN))
                .toArray();
        double worse = sign * Math.log1p(sign * rules.threshold(series, usualThreshold));
        List<RunSummary> runs = measured.stream().map(Night::run).toList();
        Trend.Verdict finding = new MethodChange(
                        DoubleStream.of(values)
                                .map(value -> sign * Math.log(value))
                                .toArray(),
                        rechecks,
                        accepted,
                        worse,
                        LEAST_NOISE)
                .judge(
                        runs.stream().map(RunSummary::method).toList(),
                        MethodStep.largest(observations.getLast().quality().bound()));
        HostExplanation explanation =
                finding.status() == SeriesVerdict.Status.REGRESSED || finding.status() == SeriesVerdict.Status.SUSPECT
                        ? HostExplanation.of(runs, observations, finding, worse)
                        : HostExplanation.NONE;

        boolean rechecked = finding.since() >= 0
                && DoubleStream.of(rechecks).skip(finding.since()).anyMatch(Double::isFinite);
        String detail = switch (finding.status()) {
            case INSUFFICIENT ->
                (note.isEmpty() ? "" : note + "; ") + Text.count(values.length, "run") + " of the " + Trend.LEAST_NIGHTS
                        + " that a verdict needs";
            case SUSPECT ->
                rechecked ? "it was measured again, but only a large change that shows both times counts at once" : "";
            case REGRESSED ->
                values.length - finding.since() < Levels.SHORTEST ? "confirmed by measuring it again" : "";
            default -> "";
        };
        return new SeriesVerdict(
                series,
                latest(),
                explanation.suffices() ? SeriesVerdict.Status.SUSPECT : finding.status(),
                finding.since() > 0 ? runs.get(finding.since() - 1) : null,
                finding.since() > 0 ? runs.get(finding.since()) : null,
                Math.expm1(sign * finding.shift()),
                Stream.of(detail, explanation.note())
                        .filter(part -> !part.isEmpty())
                        .collect(joining("; ")),
                runs,
                values,
                unit);
    }
}
