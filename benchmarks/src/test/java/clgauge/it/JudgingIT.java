package clgauge.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import clgauge.common.AtomicFile;
import clgauge.model.Figure;
import clgauge.process.Scratch;
import clgauge.store.FigureSheet;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class JudgingIT extends JarTest {
    private static final String LARGE_READ = "BufferRead.blocking -p host=pageable -p size=16MiB" + Jar.BRIEF;
    private static final String VERDICT = "history/latest/history.csv";

    /** A copy of a real run, with another start time and with its figures scaled. */
    private void copyRun(String from, String to, int day, double slowdown, String driver) throws IOException {
        Path source = home.resolve(from);
        Path folder = home.resolve(to);
        AtomicFile.write(
                folder.resolve("run.json"),
                Files.readString(source.resolve("run.json"))
                        .replaceFirst("(\"started\" : \")[^\"]*", "$1" + Instant.EPOCH.plus(Duration.ofDays(day)))
                        .replaceFirst("(\"driverVersion\" : \")[^\"]*", "$1" + driver));
        FigureSheet.SAMPLES.write(
                folder,
                FigureSheet.SAMPLES.read(source).stream()
                        .map(row -> new Figure(
                                row.series(),
                                row.status(),
                                row.metric(),
                                (row.metric().equals("throughput") ? 1 / slowdown : slowdown)
                                        * (1 + 0.002 * (row.forks() + day % 3))
                                        * FigureSheet.RESULTS.read(source).stream()
                                                .filter(mean -> mean.metric().equals(row.metric()))
                                                .findFirst()
                                                .orElse(row)
                                                .number(),
                                row.unit(),
                                null,
                                null,
                                "",
                                "",
                                row.forks(),
                                "",
                                row.quality()))
                        .toList());
    }

    @Test
    void compareWritesEveryOutputAndGates() throws Exception {
        jar.run(LARGE_READ + " -f 3 --out real").expect(0);
        copyRun("real", "old", 1, 1, "1.0");
        copyRun("real", "new", 2, 2, "2.0|<i>");

        Jar.Outcome outcome = jar.run("compare old new old --gate --out out").expect(1);
        Map<String, String> row = jar.row("out/compare.csv", "run", "new", "verdict", "worse", "unit", "GB/s");
        assertThat(Jar.number(row, "ratio"))
                .isCloseTo(0.5, within(0.01))
                .isBetween(Jar.number(row, "ci_low"), Jar.number(row, "ci_high"));
        assertThat(jar.row("out/compare.csv", "run", "old #3")).containsEntry("verdict", "same");
        assertThat(outcome.out()).contains("worse", "driver", "BufferRead");
        assertThat(jar.text("out/compare.md")).contains("2.0\\|\\<i\\>");
        assertThat(home.resolve("out/charts/ratios-1.png")).isNotEmptyFile();

        jar.run("compare new old --gate").expect(0);
        jar.run("compare old new").expect(0);
        jar.run("compare real real/jmh.json --out itself").expect(0);
        assertThat(Jar.number(jar.row("itself/compare.csv"), "ratio")).isCloseTo(1, within(1e-6));
        jar.run("compare old nowhere").refused(2, "nowhere");
        jar.run(LARGE_READ + " -f 1 --out thin").expect(0);
        assertThat(jar.run("compare old thin --gate").expect(2).err())
                .contains("too little evidence")
                .containsPattern("thin +java -jar benchmarks.jar BufferRead.* -i 1 -f \\d+");
    }

    @Test
    void theGateFailsSlowerBuildsAndNamesTheCommandThatSettlesAThinRun() throws Exception {
        String build = "ProgramBuild.build -p kernel=tiny -p driverCache=warm";
        // Builds of a known length leave the gate no noise to hide behind at its usual settings.
        jar.withFault("build-takes").with("FAULT_MILLISECONDS", 200);
        jar.run(build + " --budget 12s --out baseline").expect(0);
        jar.run(build + " --budget 0.1s --out thin").expect(0);

        String advice = jar.run("compare baseline thin --gate").expect(2).err();

        Matcher command = Pattern.compile("thin +java -jar benchmarks.jar (.*)").matcher(advice);
        assertThat(command.find()).as(advice).isTrue();
        jar.run(command.group(1) + " --out again").expect(0);
        jar.run("compare baseline again --gate").expect(0);
        jar.with("FAULT_MILLISECONDS", 270)
                .run(build + " --budget 12s --out slow")
                .expect(0);
        jar.run("compare baseline slow --gate --out out").expect(1);
        assertThat(Jar.number(jar.row("out/compare.csv", "verdict", "worse"), "ratio"))
                .isCloseTo(1.35, within(0.05));
    }

    @Test
    void historyOrdersByStartTimeKeepsDevicesApartAndNamesDamage() throws Exception {
        jar.run(LARGE_READ + " -f 2 --out real --machine a").expect(0);
        for (int day = 0; day < 13; day++) {
            copyRun("real", "history/z" + (99 - day), day, day < 10 ? 1 : 1.5, day < 10 ? "1.0" : "2.0");
        }
        copyRun("real", "history/elsewhere", 20, 9, "1.0");
        Files.writeString(
                home.resolve("history/elsewhere/run.json"),
                jar.text("history/elsewhere/run.json").replace("\"a/", "\"b/"));
        Files.writeString(home.resolve("history/z95/samples.csv"), "benchmark,params\n\"cut");

        assertThat(jar.run("history history --out out").expect(1).out()).contains("z95", "not valid CSV");
        Map<String, String> row = jar.row(
                "out/history.csv",
                "status",
                "regressed",
                "since",
                "z89",
                "last_good",
                "z90",
                "detail",
                "driver: 1.0 -> 2.0");
        assertThat(Jar.number(row, "change_percent")).isCloseTo(-33.3, within(1.0));
        assertThat(jar.rows("out/history.csv", "status", "insufficient")).hasSize(1);
        assertThat(jar.text("out/junit.xml")).contains("<failure message=\"regressed -33% since z89\"");

        Files.writeString(home.resolve("history/history.rules"), row.get("accept") + "\n");
        jar.run("history history").expect(0);
        copyRun("real", "history/tonight", 14, 1.5, "2.0");
        Files.writeString(
                home.resolve("history/tonight/run.json"),
                jar.text("history/tonight/run.json").replaceFirst("(\"finished\" : )\"[^\"]*\"", "$1null"));
        assertThat(jar.run("history history").expect(2).err()).contains("the newest run, tonight");
        Files.writeString(home.resolve("history/history.rules"), "skip tonight\n", StandardOpenOption.APPEND);
        jar.run("history history").expect(0);
    }

    private List<Path> linksFrom(String page) throws IOException {
        return Pattern.compile("href=\"([^\"]*)")
                .matcher(jar.text(page))
                .results()
                .map(link -> Path.of(home.resolve(page).toUri().resolve(link.group(1))))
                .toList();
    }

    private Process startNightly(Jar with) throws IOException {
        with.with("CLGAUGE_STRESS", "buffer 1%")
                .with("POCL_MEMORY_LIMIT", 2)
                .with("CLGAUGE_EXPORT", home.resolve("exports"))
                .with("JAVA_HOME", System.getProperty("java.home"));
        List<String> command = new ArrayList<>(List.of(
                Jar.PROJECT.resolve("scripts/nightly").toString(),
                home.resolve("history").toString(),
                "--label",
                "commit=a b",
                "-f",
                "1"));
        command.addAll(List.of(LARGE_READ.split(" ", -1)));
        return with.startCommand(command);
    }

    @Test
    void nightlyConfirmsALargeChangeTheSameNightAndFailsWithoutItsDevice() throws Exception {
        Jar twin = new Jar(Files.createDirectory(home.resolve("twin")));
        Process first = startNightly(jar);
        twin.finish(startNightly(twin)).expect(0);
        jar.finish(first).expect(0);
        assertThat(jar.text("stderr") + twin.text("stderr")).contains("Another nightly");
        assertThat(jar.csv(VERDICT))
                .hasSize(2)
                .allMatch(row -> row.get("status").equals("insufficient"));
        assertThat(linksFrom("history/index.html"))
                .as("the verdict, the device, and two nights of benchmarks, stress, check and verdict")
                .hasSize(10)
                .allMatch(Files::isRegularFile);
        String devicePage =
                "history/devices/" + home.resolve("history/devices").toFile().list()[0];
        assertThat(linksFrom(devicePage)).hasSize(9).allMatch(Files::isRegularFile);
        assertThat(jar.text("history/index.html")).contains("nothing failed", "a verdict needs 6 nights");
        assertThat(jar.text(devicePage)).contains("<img", "commit&#x3D;a b");
        assertThat(home.resolve("exports").toFile().list())
                .hasSize(16)
                .contains("clgauge-benchmarks-bigger-is-better.json");

        // A history in which this read was always twenty times as fast.
        List<File> real = List.of(home.resolve("history")
                .toFile()
                .listFiles(file -> file.getName().endsWith("benchmarks")));
        for (int day = 0; day < 10; day++) {
            copyRun("history/" + real.getFirst().getName(), "history/old" + day, day, 0.05, "1.0");
        }
        real.forEach(run -> Scratch.delete(run.toPath()));
        jar.finish(startNightly(jar)).expect(1);
        assertThat(jar.row(VERDICT, "status", "regressed").get("detail")).contains("confirmed by measuring it again");
        assertThat(jar.text("history/index.html"))
                .contains("tile bad", "1 regressed,", "1 regressed or broken")
                .doesNotContain("nothing failed");
        assertThat(jar.text("exports/clgauge-history-" + devicePage.replaceAll(".*/|html$", "") + "prom"))
                .contains("status=\"regressed\"} 1\n", "status=\"broken\"} 0\n");

        Files.writeString(
                home.resolve("history/old9/run.json"),
                jar.text("history/old9/run.json").replaceFirst("(\"deviceIdentity\" : \")[^\"]*", "$1gone-gpu"));
        assertThat(jar.finish(startNightly(jar)).expect(3).err())
                .contains("retire gone-gpu")
                .doesNotContain("== 1-benchmarks");
        assertThat(home.resolve("exports").toFile().list())
                .as("no stale figures to send")
                .allMatch(name -> name.endsWith(".prom"));
    }
}
