package clgauge.analysis.compare;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import clgauge.analysis.Runs;
import clgauge.model.Figure;
import clgauge.model.Observation;
import clgauge.model.Quality;
import clgauge.model.RunSummary;
import clgauge.model.Series;
import java.util.Map;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ComparisonTest {
    private static final Series SERIES = new Series("A.b", Map.of(), "avgt", 1);

    private static Comparison compare(Observation before, Observation after) {
        return Comparison.of(
                Runs.of("a", before == null ? Map.of() : Map.of(SERIES, before)),
                Runs.of("b", after == null ? Map.of() : Map.of(SERIES, after)),
                Criteria.USUAL);
    }

    @ParameterizedTest
    @CsvSource({
        "us, us, 1.2, WORSE",
        "us, us, 0.8, BETTER",
        "ops/s, ops/s, 1.2, BETTER",
        "GB/s, GB/s, 0.8, WORSE",
        "us, us, 1.02, SAME",
        "us/op, ms/op, 0.001, SAME",
        "ops/s, ops/min, 30, WORSE",
        "us, us, 1.029, UNCLEAR",
        "us, ops/s, 1, MISSING"
    })
    void knowsUnitsAndDirections(String unit, String otherUnit, double scale, Comparison.Verdict verdict) {
        Comparison comparison = compare(
                Runs.forks(unit, 99.8, 100, 100.2), Runs.forks(otherUnit, 99.8 * scale, 100 * scale, 100.2 * scale));

        assertThat(comparison.rows().getFirst().verdict()).isEqualTo(verdict);
    }

    @Test
    void theGateFailsOnLossesAndNeverPassesForLackOfEvidence() {
        Observation good = Runs.forks("us", 99, 100, 101);

        assertThat(compare(good, good).gate()).isEqualTo(Comparison.Gate.PASSES);
        assertThat(compare(good, null).gate()).isEqualTo(Comparison.Gate.FAILS);
        assertThat(compare(good, Runs.failed()).gate()).isEqualTo(Comparison.Gate.FAILS);
        assertThat(compare(null, Runs.failed()).gate()).isEqualTo(Comparison.Gate.FAILS);
        assertThat(compare(good, Runs.forks("us", 500)).gate()).isEqualTo(Comparison.Gate.UNSETTLED);
        assertThat(compare(good, Runs.forks("us", 70, 100, 130)).gate()).isEqualTo(Comparison.Gate.UNSETTLED);
        assertThat(compare(Runs.failed(), good).gate()).isEqualTo(Comparison.Gate.UNSETTLED);
    }

    @Test
    void theSamplesThatUnclearAsksForDoSettleIt() {
        String advice = compare(Runs.forks("us", 90, 100, 110), Runs.forks("us", 99, 110, 121))
                .rows()
                .getFirst()
                .detail();
        int forks = Integer.parseInt(advice.replaceAll("\\D", ""));

        BiFunction<Double, Integer, Observation> side = (value, count) -> new Observation(
                Figure.Status.OK,
                value,
                "us",
                Runs.forks("us", 90, 100, 110).spread(),
                count,
                "",
                "",
                Quality.UNRECORDED);
        assertThat(compare(side.apply(100.0, forks), side.apply(110.0, forks))
                        .rows()
                        .getFirst()
                        .verdict())
                .isEqualTo(Comparison.Verdict.WORSE);
        assertThat(compare(side.apply(100.0, forks / 2), side.apply(110.0, forks / 2))
                        .rows()
                        .getFirst()
                        .verdict())
                .isEqualTo(Comparison.Verdict.UNCLEAR);
    }

    @Property(seed = "11", tries = 4)
    void noiseAloneSeldomFailsTheGateHoweverManyCasesThereAre(
            @ForAll @IntRange(min = 1, max = 60) int cases, @ForAll @IntRange(min = 2, max = 6) int forks) {
        Random random = new Random(cases);
        Supplier<RunSummary> run = () -> Runs.of(
                "run",
                IntStream.range(0, cases)
                        .boxed()
                        .collect(toMap(
                                i -> new Series("A.b" + i, Map.of(), "avgt", 1),
                                _ -> Runs.forks(
                                        "us",
                                        DoubleStream.generate(() -> Math.exp(0.1 * random.nextGaussian()))
                                                .limit(forks)
                                                .toArray()))));

        assertThat(IntStream.range(0, 100)
                        .filter(_ -> Comparison.of(run.get(), run.get(), Criteria.USUAL)
                                        .gate()
                                == Comparison.Gate.FAILS)
                        .count())
                .isLessThanOrEqualTo(7);
    }
}
