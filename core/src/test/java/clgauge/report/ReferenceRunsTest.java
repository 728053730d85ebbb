package clgauge.report;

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
