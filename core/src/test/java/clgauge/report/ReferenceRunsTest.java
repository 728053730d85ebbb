package clgauge.report;

import static org.assertj.core.api.Assertions.assertThat;

import clgauge.results.Observation;
import clgauge.results.RunReader;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Stored runs must open in every later release. These are of format version 1. */
class ReferenceRunsTest {
    @ParameterizedTest
    @CsvSource({"h200, 55.2 GB/s", "pocl, GFLOP/s", "h200-stress, '141,724 MiB'"})
    void aStoredRunStillOpens(String name, String figure) {
        Path folder = Path.of("../results/reference", name);

        assertThat(RunReport.read(folder).text()).contains(figure);
        assertThat(new RunReader().read(folder).observations().values()).anyMatch(Observation::isOk);
    }
}
