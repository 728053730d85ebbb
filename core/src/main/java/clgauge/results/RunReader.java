package clgauge.results;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import clgauge.common.Sizes;
import clgauge.common.UserError;
import clgauge.model.Quality;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.apache.commons.math3.stat.StatUtils;

/** Reads run folders and JMH files. One reader's runs share their series, so that a long history stays small. */
public final class RunReader {
    /** Below this a transfer's time says more than its rate. */
    private static final long LEAST_SIZE_FOR_RATE = Sizes.MIB;

    /** The back-off stops within a hundredth of the target: half of that, as a standard deviation. */
    private static final double CAPACITY_RESOLUTION = 0.005;

    private final Map<Series, Series> known = new ConcurrentHashMap<>();

    public RunData read(Path path) {
        if (Files.isDirectory(path)) {
            return read(path, RunInfo.read(path));
        }
        RunData file = JmhFile.read(path);
        return new RunData(file.name(), null, file.facts(), shared(file.observations()));
    }

    RunData read(Path folder, RunInfo info) {
        Map<Series, Observation> observations =
                switch (info.kind()) {
                    case "benchmarks" -> benchmarks(folder, info);
                    case "stress" -> capacities(folder, info);
                    default ->
                        throw new UserError(
                                folder + " is a '" + info.kind() + "' run, which has no figures to compare");
                };
        return new RunData(folder.toString(), info, info.facts(), shared(observations));
    }

    private Map<Series, Observation> shared(Map<Series, Observation> observations) {
        Map<Series, Observation> shared = new LinkedHashMap<>();
        observations.forEach(
                (series, observation) -> shared.put(known.computeIfAbsent(series, first -> first), observation));
        return shared;
    }

    private static Map<Series, Observation> benchmarks(Path folder, RunInfo info) {
        Map<Series, Observation> observations = new LinkedHashMap<>();
        Result.Sheet.SAMPLES
                .read(
                        folder,
                        metric -> metric.equalsIgnoreCase(Result.TIME) || metric.equalsIgnoreCase(Result.THROUGHPUT))
                .stream()
                .collect(groupingBy(Result::series, LinkedHashMap::new, Collectors.toList()))
                .forEach((series, rows) -> observations.put(
                        series,
                        observe(
                                rows,
                                info.settings().getOrDefault(RunInfo.sourceSetting(series.param("kernel")), ""))));
        return observations;
    }

    /** For one of our cases that has a rate. */
    static boolean isJudgedByRate(Series series) {
        return series.param("size").isEmpty() || Sizes.parse(series.param("size")) >= LEAST_SIZE_FOR_RATE;
    }

    /** The same figure as {@code results.csv} has: the mean time, or the rate at the mean time. */
    private static Observation observe(List<Result> rows, String fingerprint) {
        Optional<Result> bad =
                rows.stream().filter(row -> row.status() != Result.Status.OK).findFirst();
        if (bad.isPresent()) {
            return Observation.without(bad.get().status(), bad.get().detail());
        }

        boolean hasTime = rows.stream().anyMatch(row -> row.metric().equals(Result.TIME));
        boolean rate = rows.stream().anyMatch(row -> row.metric().equals(Result.THROUGHPUT))
                && (!hasTime || isJudgedByRate(rows.get(0).series()));
        List<Result> chosen = rows.stream()
                .filter(row -> row.metric().equals(Result.THROUGHPUT) == rate)
                .toList();
        double[] forks = chosen.stream().mapToDouble(Result::figure).toArray();
        Quality quality = new Quality(
                chosen.get(0).quality().bound(),
                0,
                chosen.stream().anyMatch(row -> row.quality().disturbed()),
                false);
        return Observation.ofForks(
                rate ? rateAtMeanTime(forks) : StatUtils.mean(forks),
                chosen.get(0).unit(),
                forks,
                fingerprint,
                quality);
    }

    static double rateAtMeanTime(double[] rates) {
        return rates.length / DoubleStream.of(rates).map(rate -> 1 / rate).sum();
    }

    private static Map<Series, Observation> capacities(Path folder, RunInfo info) {
        String target = info.settings().getOrDefault("target", "100%");

        Map<Series, Observation> observations = new LinkedHashMap<>();
        StressResult.read(folder).stream()
                .collect(groupingBy(
                        row -> StressResult.series(row.test(), row.mode(), target),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .forEach((series, repetitions) -> observations.put(series, capacity(repetitions)));
        return observations;
    }

    private static Observation capacity(List<StressResult> repetitions) {
        for (StressResult row : repetitions) {
            if (row.isFinding() || !row.verified() || row.achievedBytes() == null) {
                String why = row.detail()
                        .lines()
                        .filter(line -> !line.startsWith("target lowered"))
                        .findFirst()
                        .orElse("");
                return Observation.without(row.isFinding() ? Result.Status.FAILED : Result.Status.SKIPPED, why);
            }
        }
        double[] sizes = repetitions.stream()
                .mapToDouble(row -> (double) requireNonNull(row.achievedBytes()))
                .toArray();
        Observation sampled = Observation.ofForks(DoubleStream.of(sizes).sum() / sizes.length, "B", sizes);
        return sampled.standardError() > CAPACITY_RESOLUTION ? sampled : sampled.withError(CAPACITY_RESOLUTION, 0);
    }
}
