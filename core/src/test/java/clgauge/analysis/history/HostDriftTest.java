package clgauge.analysis.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import clgauge.analysis.Runs;
import clgauge.analysis.compare.Comparison;
import clgauge.analysis.compare.Criteria;
import clgauge.model.Bound;
import clgauge.model.Conditions;
import clgauge.model.Observation;
import clgauge.model.RunSummary;
import clgauge.model.Series;
import clgauge.model.Yardstick;
import clgauge.store.HistoryRules;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A slower host must not be blamed on the driver, and must not hide a slower driver. */
class HostDriftTest {
    private static final Series SERIES = new Series("A.b", Map.of(), "avgt", 1);

    private static RunSummary run(
            String name, double time, Bound bound, String jvm, double yardstick, boolean disturbed) {
        Observation tight = Runs.forks(
                "us",
                IntStream.range(0, 12)
                        .mapToDouble(i -> time * (1 + 0.005 * (i % 3 - 1)))
                        .toArray());
        return Runs.made(
                name, "rounds", Runs.host(jvm, yardstick), Map.of(SERIES, Runs.sampled(tight, bound, disturbed)));
    }

    private static Comparison.Row compare(RunSummary baseline, RunSummary run) {
        return Comparison.of(baseline, run, Criteria.USUAL).rows().getFirst();
    }

    @ParameterizedTest
    @CsvSource({
        "HOST_PROCESSOR, 110, 17, 110, UNCLEAR, PASSES, the host itself ran 10% slower",
        "HOST_PROCESSOR, 110, 17, 100, WORSE, FAILS, ''",
        "HOST_PROCESSOR, 104, 17, 100, UNCLEAR, PASSES, drift",
        "HOST_PROCESSOR, 125, 17, 106, WORSE, FAILS, the host itself ran 6% slower",
        "HOST_PROCESSOR, 140, 17, 140, UNCLEAR, UNSETTLED, the host itself ran 40% slower",
        "HOST_PROCESSOR, 100, 17, 60, SAME, UNSETTLED, ''",
        "HOST_PROCESSOR, 90, 17, 90, UNCLEAR, PASSES, faster",
        "HOST_PROCESSOR, 140, 25, 140, WORSE, FAILS, ''",
        "HOST_PROCESSOR, 108, 25, 100, UNCLEAR, PASSES, drift",
        "LINK, 115, 17, 115, WORSE, FAILS, ''",
        "DEVICE, 104, 17, 104, WORSE, FAILS, ''"
    })
    void compareWeighsTheYardstick(
            Bound bound,
            double time,
            String jvm,
            double yardstick,
            Comparison.Verdict verdict,
            Comparison.Gate gate,
            String note) {
        Comparison.Row row =
                compare(run("a", 100, bound, "17", 100, false), run("b", time, bound, jvm, yardstick, false));

        assertThat(row.verdict()).isEqualTo(verdict);
        assertThat(row.gate()).isEqualTo(gate);
        assertThat(row.detail()).contains(note);
        assertThat(row.value()).as("the measured figure").isCloseTo(time, within(1e-6));
    }

    @ParameterizedTest
    @CsvSource({
        "HOST_PROCESSOR, 155, 169, UNCLEAR, UNSETTLED, 69% slower at copying memory",
        "HOST_PROCESSOR, 100, 59, SAME, UNSETTLED, ''",
        "HOST_PROCESSOR, 100, 85, SAME, PASSES, ''",
        "HOST_PROCESSOR, 125, 110, WORSE, FAILS, 10% slower at copying memory",
        "HOST_PROCESSOR, 125, 59, WORSE, FAILS, ''",
        "HOST_PROCESSOR, 300, 169, WORSE, FAILS, ''",
        "DEVICE, 104, 169, WORSE, FAILS, ''",
        "DEVICE, 100, 59, SAME, PASSES, ''"
    })
    void aShiftInTheHostsMemoryAloneIsWeighedForABuildToo(
            Bound bound, double time, double copy, Comparison.Verdict verdict, Comparison.Gate gate, String note) {
        Map<Yardstick, Conditions.Reading> readings =
                new EnumMap<>(Runs.host("17", 100).yardsticks());
        readings.put(Yardstick.MEMORY, new Conditions.Reading(copy, 0, 100));
        RunSummary later = Runs.made(
                "b",
                "rounds",
                new Conditions("17", readings, 0, 100, 0),
                run("b", time, bound, "17", 100, false).observations());
        // The other cases of a suite raise the bar that each must clear.
        Comparison.Row row = compare(amongOthers(run("a", 100, bound, "17", 100, false)), amongOthers(later));
        assertThat(row.verdict()).isEqualTo(verdict);
        assertThat(row.gate()).isEqualTo(gate);
        assertThat(row.detail()).contains(note);
    }

    private static RunSummary amongOthers(RunSummary run) {
        Map<Series, Observation> all = new LinkedHashMap<>(run.observations());
        IntStream.range(0, 68)
                .forEach(index ->
                        all.put(new Series("Other.m" + index, Map.of(), "avgt", 1), Runs.forks("us", 99, 100, 101)));
        return new RunSummary(run.name(), run.info(), run.facts(), all);
    }

    @Test
    void twoSamplesThatAgreeByLuckAreNoEvidence() {
        Function<double[], RunSummary> run = times -> Runs.made(
                "r",
                "rounds",
                Runs.host("17", 100),
                Map.of(SERIES, Runs.sampled(Runs.forks("us", times), Bound.HOST_PROCESSOR, false)));

        Comparison.Row row = compare(run.apply(new double[] {254, 264}), run.apply(new double[] {319, 320}));

        assertThat(row.low()).isLessThan(1);
        assertThat(row.verdict()).isEqualTo(Comparison.Verdict.UNCLEAR);
    }

    @Property(seed = "5", tries = 300)
    void aSlowerHostNeverMakesACaseWorse(
            @ForAll @IntRange(min = 101, max = 300) int time,
            @ForAll @IntRange(min = 100, max = 200) int yardstick,
            @ForAll @IntRange(min = 1, max = 20) int noise) {
        BiFunction<Integer, Integer, RunSummary> run = (mean, host) -> amongOthers(Runs.made(
                "r",
                "rounds",
                Runs.host("17", host),
                Map.of(
                        SERIES,
                        Runs.sampled(
                                Runs.forks("us", mean * (1 - noise / 200.0), mean, mean * (1 + noise / 200.0)),
                                Bound.HOST_MEMORY,
                                false))));
        assertThat(Stream.of(yardstick, yardstick + 10)
                        .map(host -> compare(run.apply(100, 100), run.apply(time, host))
                                .verdict())
                        .toList())
                .isNotEqualTo(List.of(Comparison.Verdict.UNCLEAR, Comparison.Verdict.WORSE));
    }

    @Test
    void aDisturbedRunIsNeitherBlamedNorTrustedAsABaseline() {
        RunSummary quiet = run("a", 100, Bound.HOST_PROCESSOR, "17", 100, false);
        RunSummary disturbed = run("b", 150, Bound.HOST_PROCESSOR, "17", 100, true);

        assertThat(List.of(compare(quiet, disturbed), compare(disturbed, quiet)))
                .allMatch(row ->
                        row.gate() == Comparison.Gate.UNSETTLED && row.detail().contains("disturbed"));
    }

    @ParameterizedTest
    @CsvSource({
        "HOST_PROCESSOR, 106, 17, 106, false, SUSPECT, the host itself ran 6% slower",
        "HOST_PROCESSOR, 106, 17, 100, false, REGRESSED, ''",
        "HOST_PROCESSOR, 125, 17, 106, false, REGRESSED, the host itself ran 6% slower",
        "HOST_PROCESSOR, 106, 25, 106, false, REGRESSED, ''",
        "HOST_PROCESSOR, 150, 17, 100, true, SUSPECT, disturbed",
        "DEVICE, 106, 17, 106, false, REGRESSED, ''"
    })
    void historyWeighsTheYardstick(
            Bound bound,
            double time,
            String jvm,
            double yardstick,
            boolean disturbed,
            SeriesVerdict.Status status,
            String note) {
        Random random = new Random(2);
        List<RunSummary> runs = IntStream.range(0, 40)
                .mapToObj(night -> night < 30
                        ? run("n" + night, 100 + 0.5 * random.nextGaussian(), bound, "17", 100, false)
                        : run("n" + night, time + 0.5 * random.nextGaussian(), bound, jvm, yardstick, disturbed))
                .toList();

        SeriesVerdict verdict =
                History.judge(runs, HistoryRules.parse("", ""), 0.03).getFirst();

        assertThat(verdict.status()).isEqualTo(status);
        assertThat(verdict.detail()).contains(note);
    }
}
