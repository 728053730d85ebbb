package clgauge.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import clgauge.model.Figure;
import clgauge.model.Quality;
import clgauge.model.Run;
import clgauge.model.Series;
import clgauge.report.export.Bencher;
import clgauge.report.export.GithubBenchmark;
import clgauge.report.export.Prometheus;
import clgauge.report.export.Readings;
import clgauge.store.RunFile;
import clgauge.store.format.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ExportsTest {
    private static final Path H200 = Path.of("../results/reference/format-1/h200");
    private static final String READ = "BufferRead.blocking host=pinned;size=1GiB avgt threads=1";
    private static final String BUILD = "ProgramBuild.build driverCache=cold;kernel=tables avgt threads=1";

    private static JsonNode json(Map<String, String> files, String name) {
        return Json.parse(Path.of(name), files.get(name));
    }

    private static String prometheus(Readings readings) {
        return new Prometheus().files(readings).values().iterator().next();
    }

    @Test
    void bencherGetsTimesInNanosecondsAndRatesUnderTheirOwnMeasure() {
        Map<String, String> files = new Bencher().files(StoredRuns.readings(H200));
        JsonNode first = json(files, "clgauge-benchmarks-bencher-v0.json");
        JsonNode build = first.get(BUILD).get("latency");

        assertThat(build.get("value").asDouble())
                .isCloseTo(81.6e6, withinPercentage(0.1))
                .isStrictlyBetween(
                        build.get("lower_value").asDouble(),
                        build.get("upper_value").asDouble());
        assertThat(first.get(READ).get("gb-per-s").get("value").asDouble()).isCloseTo(55.2, withinPercentage(0.1));
        assertThat(json(files, "clgauge-benchmarks-bencher-v1.json")
                        .get(BUILD)
                        .get(0)
                        .get("measures"))
                .isEqualTo(first.get(BUILD));
    }

    @Test
    void eachCaseIsInTheGithubFileOfItsDirection() {
        Map<String, String> files = new GithubBenchmark().files(StoredRuns.readings(H200));
        List<String> smaller =
                json(files, "clgauge-benchmarks-smaller-is-better.json").findValuesAsString("name");
        List<String> bigger =
                json(files, "clgauge-benchmarks-bigger-is-better.json").findValuesAsString("name");

        assertThat(smaller).contains(BUILD, "benchmarks failures").doesNotContainAnyElementsOf(bigger);
        assertThat(bigger).contains(READ);
        assertThat(smaller.size() + bigger.size()).isEqualTo(46 + 1);
    }

    @Test
    void prometheusGetsBaseUnitsAndStressHealthAndNoTimestamps() {
        String text = prometheus(StoredRuns.readings(H200))
                + prometheus(StoredRuns.readings(Path.of("../results/reference/h100-burn-in")));

        assertThat(text.lines().filter(line -> !line.startsWith("#")))
                .doesNotHaveDuplicates()
                .allMatch(line -> line.matches("clgauge_\\w+\\{.*} [\\d.]+"));
        assertThat(text)
                .containsPattern("clgauge_time_seconds.*ProgramBuild.build.*cold;kernel=tables.*} 0.081")
                .containsPattern("clgauge_throughput_bytes_per_second.*pinned;size=1GiB.*} 55\\d{9}")
                .containsPattern("clgauge_capacity_bytes.*} 84\\d{9}")
                .containsPattern("clgauge_stress_warning.*uncorrected_errors.*} 0")
                .containsPattern("clgauge_stress_temperature_celsius.*} \\d\\d");
    }

    @Test
    void aFailedCaseAndARunCutShortCountEverywhereAndNamesStayText() {
        Run run = RunFile.read(H200).finishedAt(null, null).withIdentity("a\"b\\\n/../c");
        Readings readings = Readings.ofFigures(
                run,
                List.of(new Figure(
                        new Series("B.m", Map.of(), "avgt", 1),
                        Figure.Status.CRASHED,
                        Figure.TIME,
                        null,
                        "us",
                        null,
                        null,
                        "",
                        "",
                        0,
                        "",
                        Quality.UNRECORDED)));

        assertThat(json(new Bencher().files(readings), "clgauge-benchmarks-bencher-v0.json")
                        .findValuesAsString("value"))
                .containsExactly("2");
        assertThat(json(new GithubBenchmark().files(readings), "clgauge-benchmarks-smaller-is-better.json")
                        .findValuesAsString("value"))
                .containsExactly("2.0");
        assertThat(prometheus(readings))
                .contains("clgauge_run_failures{device=\"a\\\"b\\\\\\n/../c\",kind=\"benchmarks\"} 2\n");
        assertThat(new Prometheus().files(readings).keySet())
                .singleElement()
                .asString()
                .matches("clgauge-benchmarks-a-b-c-\\w{6}\\.prom");
    }
}
