package clgauge.analysis.fleet;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import clgauge.analysis.interval.Difference;
import clgauge.analysis.interval.Robust;
import clgauge.model.Observation;
import clgauge.model.Run;
import clgauge.model.RunKind;
import clgauge.model.RunSummary;
import clgauge.model.Series;
import clgauge.model.Units;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;

/** Shows how many runs of one device model spread, and which stand out. */
public record Fleet(String model, List<RunSummary> runs, List<Spread> spreads, List<Outlier> outliers) {
    public record Spread(Series series, String unit, double least, double median, double most) {}

    /**
     * Names a case that is much worse than the model's median. Its value is NaN if it lacks a figure that most runs
     * have.
     */
    public record Outlier(RunSummary run, Series series, double value, double median, String unit, String detail) {}

    /** Runs compare if their devices have one name and they were made in one way. */
    private record Model(String name, RunKind kind, String mode) {
        static Model of(Run run) {
            return new Model(run.device().name(), run.kind(), run.track().mode());
        }
    }

    /** With two runs, either could be the odd one. */
    private static final int LEAST_RUNS = 3;

    /** Healthy machines differ by some percent, so only a run that is clearly worse is named. */
    private static final double LEAST_SHORTFALL = 0.1;
    /** This is the significance over all of a model's runs and cases together, so noise alone rarely names a run. */
    private static final double FAMILY_WISE_ERROR = 0.01;

    /** Returns a fleet for each model that has enough runs. */
    public static List<Fleet> among(List<RunSummary> runs, double threshold) {
        return runs.stream()
                .filter(run -> run.info() != null)
                .collect(groupingBy(
                        run -> Model.of(requireNonNull(run.info())), LinkedHashMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .filter(model -> model.getValue().size() >= LEAST_RUNS)
                .map(model -> of(model.getKey().name(), model.getValue(), Math.max(threshold, LEAST_SHORTFALL)))
                .toList();
    }

    static Fleet of(String model, List<RunSummary> runs, double shortfall) {
        Fleet fleet = new Fleet(model, runs, new ArrayList<>(), new ArrayList<>());
        List<Series> all = runs.stream()
                .flatMap(run -> run.observations().keySet().stream())
                .distinct()
                .toList();
        all.forEach(series -> fleet.judge(series, shortfall, FAMILY_WISE_ERROR / all.size() / runs.size()));
        return fleet;
    }

    private void judge(Series series, double shortfall, double significance) {
        List<Observation> measured = runs.stream()
                .flatMap(run -> Stream.ofNullable(run.observations().get(series)))
                .filter(Observation::isOk)
                .toList();
        if (2 * measured.size() <= runs.size()) {
            return;
        }
        String unit = measured.getFirst().unit();
        double[] logs = measured.stream()
                .mapToDouble(observation -> Math.log(observation.value()))
                .toArray();
        double middle = Robust.median(logs);
        spreads.add(new Spread(
                series, unit, Math.exp(StatUtils.min(logs)), Math.exp(middle), Math.exp(StatUtils.max(logs))));

        // A few runs can agree by luck, so their forks' noise is a floor under the spread between them.
        double betweenForks = Math.sqrt(measured.stream()
                .mapToDouble(Observation::standardError)
                .filter(Double::isFinite)
                .map(error -> error * error)
                .average()
                .orElse(0));
        double noise = Math.max(betweenForks, Robust.sigma(DoubleStream.of(logs).map(log -> log - middle)));
        // A figure without forks is proved, not sampled, so it counts as many degrees of freedom.
        int freedom = measured.stream()
                        .mapToInt(observation -> observation.forks() == 0 ? 100 : observation.forks() - 1)
                        .sum()
                + measured.size()
                - 2;
        for (RunSummary run : runs) {
            Observation own = run.observations().get(series);
            if (own == null || !own.isOk()) {
                outliers.add(new Outlier(
                        run, series, Double.NaN, Math.exp(middle), unit, own == null ? "not measured" : own.problem()));
                continue;
            }
            double worse = (Math.log(own.value()) - middle) * (Units.lowerIsBetter(unit) ? 1 : -1);
            double error = Math.hypot(
                    own.standardError() > noise ? own.standardError() : noise, noise / Math.sqrt(measured.size()));
            if (measured.size() >= LEAST_RUNS
                    && worse > Math.log1p(shortfall)
                    && new Difference(worse, error, freedom).pValue() / 2 < significance) {
                outliers.add(new Outlier(run, series, own.value(), Math.exp(middle), unit, ""));
            }
        }
    }

    /** Returns the facts in which a run differs from most of the others, such as its link or its driver. */
    public List<String> oddFacts(RunSummary run) {
        List<String> odd = new ArrayList<>();
        run.facts()
                .forEach((fact, own) -> runs.stream()
                        .collect(groupingBy(other -> other.facts().getOrDefault(fact, "none"), counting()))
                        .forEach((usual, count) -> {
                            if (2 * count > runs.size() && !usual.equals(own)) {
                                odd.add(fact + " is " + own + ", not " + usual);
                            }
                        }));
        return odd;
    }
}
