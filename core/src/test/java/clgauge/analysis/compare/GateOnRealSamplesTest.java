package clgauge.analysis.compare;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import clgauge.analysis.Runs;
import clgauge.model.Figure;
import clgauge.model.Observation;
import clgauge.model.RunSummary;
import clgauge.model.Series;
import clgauge.model.Units;
import clgauge.store.FigureSheet;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The gate's misses and false alarms, on the samples of stored runs. */
class GateOnRealSamplesTest {
    private static final Path REFERENCE = Path.of("../results/reference");

    private final Random random = new Random(8);

    private static Observation slowed(Observation plain, double factor) {
        double value = Units.lowerIsBetter(plain.unit()) ? plain.value() * factor : plain.value() / factor;
        return new Observation(
                plain.status(),
                value,
                plain.unit(),
                plain.spread(),
                plain.forks(),
                plain.fingerprint(),
                "",
                plain.quality());
    }

    private static RunSummary with(RunSummary run, BiFunction<Series, Observation, Observation> change) {
        Map<Series, Observation> changed = new LinkedHashMap<>(run.observations());
        changed.replaceAll((series, each) -> each.isOk() ? change.apply(series, each) : each);
        return new RunSummary(run.name(), run.info(), run.facts(), changed);
    }

    @ParameterizedTest
    @ValueSource(strings = {"format-1/h200", "format-1/pocl", "pocl", "h100"})
    void noDoubledCasePasses(String name) {
        RunSummary run = Runs.reader().read(REFERENCE.resolve(name));

        assertThat(run.observations().keySet())
                .filteredOn(series -> run.observations().get(series).isOk())
                .hasSizeGreaterThan(40)
                .allSatisfy(doubled -> assertThat(Comparison.of(
                                        run,
                                        with(run, (series, each) -> series.equals(doubled) ? slowed(each, 2) : each),
                                        Criteria.USUAL)
                                .rows())
                        .filteredOn(row -> row.series().equals(doubled))
                        .noneMatch(row -> row.gate() == Comparison.Gate.PASSES));
    }

    /** Other runs that could have come from the same machine: each case's samples are drawn anew from its own. */
    private Supplier<RunSummary> resampled(String name) {
        RunSummary run = Runs.reader().read(REFERENCE.resolve(name));
        Map<Series, List<Figure>> times = FigureSheet.SAMPLES.read(REFERENCE.resolve(name)).stream()
                .filter(row -> row.metric().equals(Figure.TIME))
                .collect(groupingBy(Figure::series));
        return () -> with(run, (series, each) -> {
            List<Figure> own = times.get(series);
            double[] drawn = random.ints(own.size(), 0, own.size())
                    .mapToDouble(index -> own.get(index).number())
                    .toArray();
            return Runs.sampled(Runs.forks("us", drawn), each.quality().bound(), false);
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"pocl", "h100"})
    void noiseSeldomFailsTheGateAndASlowdownOfTheToleranceSeldomPassesIt(String name) {
        Supplier<RunSummary> runs = resampled(name);
        int pairs = 100;
        int falseAlarms = 0;
        long passedThoughSlower = 0;
        long judged = 0;
        for (int pair = 0; pair < pairs; pair++) {
            RunSummary baseline = runs.get();
            RunSummary run = runs.get();
            falseAlarms += Comparison.of(baseline, run, Criteria.USUAL).gate() == Comparison.Gate.FAILS ? 1 : 0;
            assertThat(Comparison.of(
                                    baseline,
                                    with(
                                            run,
                                            (series, each) -> slowed(
                                                    each,
                                                    series.benchmarkClass().equals("ProgramBuild") ? 1.25 : 1)),
                                    Criteria.USUAL)
                            .gate())
                    .isEqualTo(Comparison.Gate.FAILS);
            List<Comparison.Row> rows =
                    Comparison.of(baseline, with(run, (series, each) -> slowed(each, 1.25)), Criteria.USUAL)
                            .rows()
                            .stream()
                            .filter(row -> row.verdict() != Comparison.Verdict.MISSING)
                            .toList();
            judged += rows.size();
            passedThoughSlower += rows.stream()
                    .filter(row -> row.gate() == Comparison.Gate.PASSES)
                    .count();
        }
        assertThat(falseAlarms).isLessThanOrEqualTo(pairs / 20);
        // A 95% interval lies wholly below the truth once in 40 times.
        assertThat(passedThoughSlower).isLessThanOrEqualTo(judged / 40);
    }
}
