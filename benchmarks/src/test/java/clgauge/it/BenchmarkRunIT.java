package clgauge.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import clgauge.common.AtomicFile;
import java.awt.image.BufferedImage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.HdrHistogram.HistogramLogReader;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

class BenchmarkRunIT extends JarTest {
    private static final String RESULTS = "run/results.csv";

    @Test
    void quickSuiteMeasuresEveryFamilyAndLeavesEveryFile() throws Exception {
        Jar.Outcome outcome = jar.with("POCL_SECRET_TOKEN", "hunter2")
                .with("POCL_MAX_PTHREAD_COUNT", 2)
                .run("--suite quick --label commit=abc --out run" + Jar.BRIEF)
                .expect(0);

        assertThat(jar.csv(RESULTS)).allMatch(row -> row.get("status").equals("ok") && Jar.number(row, "value") > 0);
        assertThat(jar.rows(RESULTS, "metric", "time"))
                .hasSize(17)
                .allMatch(row -> Jar.number(row, "ci_low") < Jar.number(row, "value"));
        assertThat(jar.csv(RESULTS))
                .extracting(row -> row.get("benchmark").replaceFirst("\\..*", ""))
                .contains("ProgramBuild", "BinaryLoad", "BufferRead", "TypedRead");
        assertThat(jar.csv(RESULTS))
                .extracting(row -> row.get("metric"))
                .contains("first_in_process", "binary_size", "device_time", "p50", "max");
        assertThat(outcome.out()).contains("GB/s", "Read, pinned");
        assertThat(outcome.err()).contains("the first device").doesNotContain("WARNING");
        assertThat(jar.text("run/run.json"))
                .contains("\"commit\" : \"abc\"", "POCL_MAX_PTHREAD_COUNT")
                .doesNotContain("hunter2", "\"PATH\"");
        assertThat(jar.text("run/report.html"))
                .contains("data:image/png;base64,")
                .doesNotContain("://");
        assertThat(home.resolve("run/charts/bufferread-throughput.png")).isNotEmptyFile();
        assertThat(home.resolve("run/charts/build-and-load.png")).isNotEmptyFile();
        assertThat(home.resolve("user-cache/pocl"))
                .as("the user's driver cache")
                .doesNotExist();
        assertThat(home.resolve("tmp")).isDirectoryNotContaining(Files::isDirectory);
    }

    @Test
    void forksRunInPassesAndEveryFileAgreesInAGermanLocale() throws Exception {
        jar.jvmOptions.addAll(List.of("-Duser.language=de", "-Duser.country=DE"));
        Jar.Outcome outcome = jar.run(
                        "BufferRead.blocking -p host=heap -p size=4096,1m -f 3 -rf csv -rff jmh.csv --out run"
                                + Jar.BRIEF)
                .expect(0);

        assertThat(outcome.err()
                        .lines()
                        .filter(line -> line.startsWith("["))
                        .map(line -> line.replaceAll(".*fork (\\d).*size=", "$1 ")))
                .containsExactly("1 4KiB", "1 1MiB", "2 4KiB", "2 1MiB", "3 4KiB", "3 1MiB");
        String params = "host=heap;size=1MiB";
        Map<String, String> time = jar.row(RESULTS, "params", params, "metric", "time");
        double mean = jar.rows("run/samples.csv", "params", params, "metric", "time").stream()
                        .mapToDouble(row -> Jar.number(row, "value"))
                        .sum()
                / 3;
        assertThat(Jar.number(time, "value"))
                .isCloseTo(mean, withinPercentage(0.001))
                .isStrictlyBetween(Jar.number(time, "ci_low"), Jar.number(time, "ci_high"));
        assertThat(Jar.number(jar.row(RESULTS, "params", params, "metric", "throughput"), "value"))
                .isCloseTo(1048576 / mean / 1e3, withinPercentage(0.001));

        JsonNode jmh = new ObjectMapper().readTree(jar.text("run/jmh.json")).get(1);
        assertThat(jmh.get("forks").asInt()).isEqualTo(3);
        assertThat(jmh.at("/primaryMetric/rawData")).hasSize(3);
        assertThat(jmh.at("/primaryMetric/score").asDouble()).isCloseTo(mean, withinPercentage(0.001));
        assertThat(jmh.at("/secondaryMetrics/throughput/score").asDouble())
                .isCloseTo(1048576 / mean / 1e3, withinPercentage(0.001));
        assertThat(Jar.number(
                        jar.row("jmh.csv", "Benchmark", "clgauge.bench.BufferRead.blocking", "Param: size", "1MiB"),
                        "Score"))
                .isCloseTo(mean, withinPercentage(0.001));
        try (HistogramLogReader log =
                new HistogramLogReader(home.resolve("run/BufferRead.hlog").toFile())) {
            assertThat(Stream.generate(log::nextIntervalHistogram)
                            .takeWhile(Objects::nonNull)
                            .map(each -> each.getTag()))
                    .hasSize(6)
                    .contains("BufferRead.blocking/host=heap;size=1MiB/avgt/threads=1");
        }
    }

    @Test
    void everyModeAndUnitGivesMicrosecondsForOneOperation() throws Exception {
        jar.withFault("read-takes")
                .with("FAULT_MILLISECONDS", 50)
                .run(
                        "BufferRead.blocking -p host=pageable -p size=64KiB -f 1 -bm all -tu ms -opi 1000 -t 2 -w 200ms -r 400ms -i 1 -prof gc --out run")
                .expect(0);

        // The driver sleeps for a known time, so even a figure that is off by the number of threads shows.
        assertThat(jar.rows(RESULTS, "metric", "time", "threads", "2"))
                .hasSize(4)
                .allSatisfy(row -> assertThat(Jar.number(row, "value")).isBetween(49_000.0, 75_000.0));
        assertThat(jar.rows(RESULTS, "metric", "throughput"))
                .hasSize(4)
                .allSatisfy(row -> assertThat(Jar.number(row, "value")
                                * Jar.number(jar.row(RESULTS, "metric", "time", "mode", row.get("mode")), "value"))
                        .isCloseTo(2 * 65536 / 1e3, withinPercentage(0.001)));
        assertThat(jar.rows(RESULTS, "metric", "gc.alloc.rate")).isNotEmpty();
    }

    @Test
    void everyMethodRunsAndWhatCannotFitIsSkipped() throws Exception {
        jar.with("POCL_MEMORY_LIMIT", 1)
                .run(
                        "Buffer Typed Build Load -p kernel=tiny -p size=1001,512GiB -p type=half,ulong -p width=16 --suite full -f 1 --out run"
                                + Jar.BRIEF)
                .expect(0);

        assertThat(jar.rows(RESULTS, "metric", "time", "status", "ok"))
                .extracting(row -> row.get("benchmark"))
                .contains(
                        "BinaryLoad.extract",
                        "BufferRead.nonBlocking",
                        "BufferRead.mapped",
                        "BufferWrite.mapped",
                        "CachedBuild.hit",
                        "TypedRead.read");
        assertThat(jar.row(RESULTS, "benchmark", "BufferRead.mapped", "params", "size=512GiB"))
                .containsEntry("status", "skipped")
                .containsEntry("value", "")
                .hasEntrySatisfying("detail", why -> assertThat(why).contains("in one buffer"));
    }

    @Test
    void chartsAreDrawnWithoutFontsAndLeftOutWhereJavaCannotDrawText() throws Exception {
        jar.with("FONTCONFIG_FILE", Files.writeString(home.resolve("fonts.conf"), "<fontconfig/>"));
        jar.jvmOptions.add("-Duser.home=" + home);
        // Java would otherwise fall back on the fonts in its usual folders.
        jar.jvmOptions.add("-Dsun.java2d.fontpath=" + home.resolve("tmp"));
        jar.run("BufferRead.mapped -p size=4KiB,8KiB -f 1 --out run" + Jar.BRIEF)
                .expect(0);
        Path chart = home.resolve("run/charts/bufferread-throughput.png");
        BufferedImage image = ImageIO.read(chart.toFile());
        // Only the title lies in the top rows.
        assertThat(image.getRGB(0, 0, image.getWidth(), 35, null, 0, image.getWidth()))
                .contains(0xFF1C2430);

        // The class that loads Java's native font library fails to link, as it does where that library is missing.
        Files.delete(chart);
        AtomicFile.write(home.resolve("broken/sun/font/FontManagerNativeLibrary.class"), "");
        jar.jvmOptions.add("--patch-module=java.desktop=" + home.resolve("broken"));
        assertThat(jar.run("report run").expect(0).err()).contains("cannot draw text", "report run");
        assertThat(chart).doesNotExist();
    }

    @Test
    void aDriversTextStaysText() throws Exception {
        jar.withFault("hostile-name")
                .run("BufferRead.mapped -p size=4KiB -f 1 --label note=<script>" + Jar.BRIEF)
                .expect(0);

        Path folder = home.resolve("results").toFile().listFiles()[0].toPath();
        assertThat(folder.getFileName().toString()).matches("\\d{8}T\\d{6}Z-b-a");
        assertThat(folder.resolve("report.html"))
                .content(UTF_8)
                .contains("&lt;b&gt;", "&lt;script&gt;")
                .doesNotContain("<b>../", "<script>");
    }
}
