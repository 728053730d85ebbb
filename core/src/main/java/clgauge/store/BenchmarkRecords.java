package clgauge.store;

import static java.util.stream.Collectors.groupingBy;

import clgauge.common.Text;
import clgauge.model.Figure;
import clgauge.model.Finding;
import clgauge.model.Observation;
import clgauge.model.Quality;
import clgauge.model.Role;
import clgauge.model.Run;
import clgauge.model.Series;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.math3.stat.StatUtils;

/** Reads a run of benchmarks from its samples. */
public final class BenchmarkRecords implements RecordReader {
    @Override
    public Optional<Map<Series, Observation>> observations(Path folder, Run run) {
        Declarations declared = new Declarations(run.benchmarks());
        Map<Series, Observation> observations = new LinkedHashMap<>();
        FigureSheet.SAMPLES
                .read(
                        folder,
                        metric -> metric.equalsIgnoreCase(Figure.TIME) || metric.equalsIgnoreCase(Figure.THROUGHPUT))
                .stream()
                .collect(groupingBy(Figure::series, LinkedHashMap::new, Collectors.toList()))
                .forEach((series, rows) -> observations.put(
                        series,
                        observe(
                                rows,
                                declared.isJudgedByRate(series),
                                run.settings()
                                        .getOrDefault(
                                                Run.sourceSetting(
                                                        declared.of(series).value(Role.PROGRAM, series)),
                                                ""))));
        return Optional.of(observations);
    }

    /** Gives the same figure as {@code results.csv} has: the mean time, or the rate at the mean time. */
    private static Observation observe(List<Figure> rows, boolean byRate, String fingerprint) {
        Optional<Figure> bad =
                rows.stream().filter(row -> row.status() != Figure.Status.OK).findFirst();
        if (bad.isPresent()) {
            return Observation.without(bad.get().status(), bad.get().detail());
        }

        boolean hasTime = rows.stream().anyMatch(row -> row.metric().equals(Figure.TIME));
        boolean rate = rows.stream().anyMatch(row -> row.metric().equals(Figure.THROUGHPUT)) && (!hasTime || byRate);
        List<Figure> chosen = rows.stream()
                .filter(row -> row.metric().equals(Figure.THROUGHPUT) == rate)
                .toList();
        double[] forks = chosen.stream().mapToDouble(Figure::number).toArray();
        Quality quality = new Quality(
                chosen.getFirst().quality().bound(),
                0,
                chosen.stream().anyMatch(row -> row.quality().disturbed()),
                false);
        return Observation.ofForks(
                rate ? Observation.rateAtMeanTime(forks) : StatUtils.mean(forks),
                chosen.getFirst().unit(),
                forks,
                fingerprint,
                quality);
    }

    @Override
    public List<Finding> findings(Path folder, String runName) {
        return FigureSheet.SAMPLES.read(folder, Figure.TIME::equalsIgnoreCase).stream()
                .filter(figure -> figure.status().isFinding())
                .map(figure -> new Finding(
                        runName, figure.series().label(), Text.word(figure.status()) + ": " + figure.detail()))
                .toList();
    }
}
