package clgauge.store.foreign;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import clgauge.analysis.Runs;
import clgauge.analysis.compare.Comparison;
import clgauge.analysis.compare.Criteria;
import clgauge.common.UserError;
import clgauge.model.Figure;
import clgauge.model.Observation;
import clgauge.model.Quality;
import clgauge.model.RunSummary;
import clgauge.model.Series;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import java.util.stream.DoubleStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.StatUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JmhFileTest {
    private static final Series SERIES = new Series("p.A.b", Map.of("n", "1"), "avgt", 2);
    private static final String JSON = """
            [{"benchmark": "p.A.b", "mode": "avgt", "threads": 2, "params": {"n": "1"}, "jdkVersion": "17",
              "primaryMetric": {"score": 2.5, "scoreError": "NaN", "scoreUnit": "ms/op", "rawData": [[1, 3], [2, 4]]}}]""";
    private static final String CSV = """
            "Benchmark","Mode","Threads","Samples","Score","Score Error (99,9%)","Unit","Param: n","Param: other"
            "p.A.b","avgt",2,4,"2,500000",NaN,"ms/op",1,
            "p.A.b:·gc.count","avgt",2,4,7,NaN,"counts",1,
            """;

    private static RunSummary read(String text) throws IOException {
        Path file = Files.writeString(Files.createTempFile("jmh", ".txt"), text);
        try {
            return Runs.reader().read(file);
        } finally {
            Files.delete(file);
        }
    }

    @Test
    void theForkIsTheSample() throws IOException {
        Observation json = read(JSON).observations().get(SERIES);
        assertThat(json.forks()).isEqualTo(2);
        assertThat(json.spread()).isCloseTo(Math.log(3.0 / 2) / Math.sqrt(2), within(1e-9));

        String histogram = JSON.replace(
                "\"rawData\": [[1, 3], [2, 4]]", "\"rawDataHistogram\": [[[[1, 3]], [[5, 1]]], [[[3, 2]]]]");
        assertThat(read(histogram).observations().get(SERIES)).isEqualTo(json);
    }

    @Test
    void csvAndScsvWithoutAnErrorCountAsOneFork() throws IOException {
        Observation expected =
                new Observation(Figure.Status.OK, 2.5, "ms/op", Double.NaN, 1, "", "", Quality.UNRECORDED);
        assertThat(read(CSV).observations()).isEqualTo(Map.of(SERIES, expected));
        assertThat(read(CSV.replace(',', ';').replace("2;500000", "2.5")).observations())
                .isEqualTo(Map.of(SERIES, expected));
    }

    /** A file as JMH writes it, of {@code forks} forks of five iterations, whose noise lies mostly between the forks. */
    private static RunSummary pooled(Random random, int forks, double level) throws IOException {
        double[] scores = DoubleStream.generate(() -> level * (1 + 0.04 * random.nextGaussian()))
                .limit(forks)
                .flatMap(fork -> DoubleStream.generate(() -> fork * (1 + 0.01 * random.nextGaussian()))
                        .limit(5))
                .toArray();
        double error = new TDistribution(scores.length - 1).inverseCumulativeProbability(0.9995)
                * Math.sqrt(StatUtils.variance(scores) / scores.length);
        return read(CSV.replace("4,\"2,500000\",NaN", scores.length + "," + StatUtils.mean(scores) + "," + error));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 5})
    void aCsvsErrorShowsADoubledScoreAndNotItsForksLuck(int forks) throws IOException {
        Random random = new Random(forks);
        int falseAlarms = 0;
        for (int pair = 0; pair < 60; pair++) {
            RunSummary baseline = pooled(random, forks, 2);
            assertThat(Comparison.of(baseline, pooled(random, forks, 4), Criteria.USUAL)
                            .rows()
                            .get(0)
                            .verdict())
                    .isEqualTo(Comparison.Verdict.WORSE);
            falseAlarms += Comparison.of(baseline, pooled(random, forks, 2), Criteria.USUAL)
                                    .gate()
                            == Comparison.Gate.FAILS
                    ? 1
                    : 0;
        }
        assertThat(falseAlarms).isLessThanOrEqualTo(3);
    }

    @Test
    void aHeaderInOtherLetterCaseIsNamedAsTheReasonForMissingCases() throws IOException {
        assertThat(Comparison.of(read(CSV), read(CSV.replace("Param: n", "PARAM: N")), Criteria.USUAL)
                        .rows())
                .extracting(Comparison.Row::detail)
                .containsExactly(
                        "in this run: not measured; only letter case tells it from 'p.A.b N=1 threads=2'",
                        "in the baseline: not measured; only letter case tells it from 'p.A.b n=1 threads=2'");
    }

    @Test
    void aNumberIsNeverGuessed() {
        assertThatThrownBy(() -> read(CSV.replace("\"2,500000\"", "2,500000"))).hasMessageContaining("unit 'nan'");
        assertThatThrownBy(() -> read(CSV.replace("2,500000", "1.234,5"))).hasMessageContaining("not a plain number");
        assertThatThrownBy(() -> read(JSON.replace("ms/op", "ops/ms"))).hasMessageContaining("unit 'ops/ms'");
        assertThatThrownBy(() -> read(CSV + CSV.lines().toList().get(1))).hasMessageContaining("appears twice");
    }

    @Property(seed = "12", tries = 500)
    void aDamagedFileGivesResultsOrAnErrorThatNamesIt(
            @ForAll boolean json,
            @ForAll @IntRange(max = 230) int at,
            @ForAll @IntRange(max = 30) int cut,
            @ForAll @Chars({'"', ',', '[', '}', '0', '-', '\n', 'e'}) @StringLength(max = 2) String insert)
            throws IOException {
        String text = json ? JSON : CSV;
        try {
            assertThat(read(new StringBuilder(text)
                                    .replace(at % text.length(), at % text.length() + cut, insert)
                                    .toString())
                            .observations()
                            .values())
                    .allMatch(observation -> !observation.isOk() || observation.value() > 0);
        } catch (UserError e) {
            assertThat(e).hasMessageContaining("jmh");
        }
    }
}
