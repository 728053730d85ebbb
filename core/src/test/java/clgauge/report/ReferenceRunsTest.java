package clgauge.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import clgauge.results.Observation;
import clgauge.results.Result;
import clgauge.results.RunReader;
import clgauge.results.Series;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Stored runs must open, whole, in every later release. Those under format-1 are as the first release wrote them. */
class ReferenceRunsTest {
    private static final Path REFERENCE = Path.of("../results/reference");

    @ParameterizedTest
    @CsvSource({
        "format-1/h200, 55.2 GB/s",
        "format-1/pocl, 477 GFLOP/s",
        "h200-stress, '141,724 MiB'",
        "pocl, reached an interval of 3%"
    })
    void aStoredRunStillOpens(String name, String figure) {
        Path folder = REFERENCE.resolve(name);

        assertThat(RunReport.read(folder).text()).contains(figure);
        assertThat(new RunReader().read(folder).observations().values()).anyMatch(Observation::isOk);
    }

    @ParameterizedTest
    // The first release's jmh.json holds each fork's mean rate, which is a little above the rate at its mean time.
    @CsvSource({"format-1/h200, 1", "format-1/pocl, 3", "pocl, 0.001", "h100, 0.001"})
    void everyFileOfARunGivesEachCaseTheSameFigure(String name, double percent) {
        Path folder = REFERENCE.resolve(name);
        Map<Series, Observation> fromSamples = new RunReader().read(folder).observations();
        Map<Series, Observation> fromJmh =
                new RunReader().read(folder.resolve("jmh.json")).observations();

        assertThat(Result.Sheet.RESULTS.read(folder))
                .filteredOn(row -> row.value() != null
                        && row.metric()
                                .equals(
                                        fromSamples.get(row.series()).unit().equals("us")
                                                ? Result.TIME
                                                : Result.THROUGHPUT))
                .hasSize(46)
                .allSatisfy(row -> assertThat(List.of(fromSamples.get(row.series()), fromJmh.get(row.series())))
                        .allSatisfy(
                                each -> assertThat(each.value()).isCloseTo(row.value(), withinPercentage(percent))));
    }
}
