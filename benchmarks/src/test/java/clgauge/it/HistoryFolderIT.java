package clgauge.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import clgauge.common.AtomicFile;
import java.nio.charset.Charset;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Folders of results as people keep them. */
class HistoryFolderIT extends JarTest {
    private final LocalDate today = LocalDate.now(ZoneOffset.UTC);

    private static String result(String benchmark, double score) {
        return "[{\"benchmark\": \"" + benchmark
                + "\", \"mode\": \"avgt\", \"threads\": 1, \"primaryMetric\": {\"score\": " + score
                + ", \"scoreUnit\": \"us/op\"}}]";
    }

    private void write(String file, String text) {
        AtomicFile.write(home.resolve("history").resolve(file), text);
    }

    /** Twenty nights, of which the last four are {@code slowdown} times as slow. */
    private void nights(String spelling, LocalDate last, double slowdown) {
        for (int night = 0; night < 20; night++) {
            write(
                    "jmh-" + DateTimeFormatter.ofPattern(spelling, Locale.US).format(last.minusDays(19 - night))
                            + ".json",
                    result("A.b", (100 + night % 3 * 0.3) * (night < 16 ? 1 : slowdown)));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "MM-dd-uuuu",
                "dd-MM-uuuu",
                "d-MMM-uuuu",
                "EEE MMM ppd '02:00:00 UTC' uuuu",
                "MM-dd-uuuu'_02-15-00'"
            })
    void datesInNamesAreReadAsDates(String spelling) throws Exception {
        nights(spelling, LocalDate.of(2027, 1, 4), 2);

        jar.run("history history --out out").expect(1);

        assertThat(Jar.number(jar.row("out/history.csv", "status", "regressed"), "change_percent"))
                .isCloseTo(100, within(1.0));
    }

    @ParameterizedTest
    @ValueSource(strings = {"latest.json", "old/baseline.json"})
    void aFileWithoutADateAmongDatedOnesIsNoNight(String name) throws Exception {
        nights("uuuu-MM-dd", today, 2);
        write(name, result("A.b", 100));
        write("empty.json", "[]");
        assertThat(jar.run("history history").expect(1).out())
                .contains("20 runs", name, "lacks the date", "empty.json");
    }

    private void nightsWithHashes(String layout) {
        Random random = new Random(1);
        for (int night = 0; night < 20; night++) {
            String hash = night == 18 ? "1234567" : String.format("%07x", random.nextInt(1 << 28));
            write(
                    layout.replace("@", hash).replace("#", Integer.toString(95 + night)),
                    result("A.b", (100 + night % 3 * 0.3) * (night < 16 ? 1 : 2)));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"@-build-#.json", "v2-#-g@.json", "@/#.json"})
    void aCommitsHashHasNoSayInTheOrder(String layout) throws Exception {
        nightsWithHashes(layout);
        jar.run("history history --out out").expect(1);
        assertThat(jar.row("out/history.csv", "status", "regressed").get("since"))
                .contains("111");
    }

    @Test
    void hashesAloneGiveNoOrder() throws Exception {
        nightsWithHashes("jmh-@.json");
        jar.run("history history").refused(2, "differ only in a commit's hash");
    }

    @Test
    void jobsThatShareACounterBreakNothingUntilOneStops() throws Exception {
        for (int run = 0; run < 15; run++) {
            String job = run % 2 == 0 ? "core" : "io";
            write("run-" + run + "-" + job + ".json", result(job + ".b", 1));
        }
        jar.run("history history --out out").expect(0);
        assertThat(jar.rows("out/history.csv", "status", "stable")).hasSize(2);
        write("run-15-core.json", result("core.b", 1));
        jar.run("history history").expect(1);
    }

    @Test
    void anAmbiguousOrderIsRefused() throws Exception {
        List.of("01-02-2026", "02-01-2026").forEach(date -> write(date + ".json", result("A.b", 1)));

        jar.run("history history").refused(2, "ambiguous");
    }

    @ParameterizedTest
    @ValueSource(strings = {"build-#/@.json", "build-#/@/jmh.json", "@/night-#.json", "@-2026-12-1#.json"})
    void theFilesOfOneNightAreOneRun(String layout) throws Exception {
        for (int night = 1; night <= 3; night++) {
            for (String module : List.of("core", "io")) {
                write(layout.replace("#", Integer.toString(night)).replace("@", module), result(module + ".b", 1));
            }
        }

        assertThat(jar.run("history history --out out").expect(0).out()).contains("3 runs");
        assertThat(jar.rows("out/history.csv", "status", "insufficient")).hasSize(2);
    }

    @Test
    void strayFilesAndIdleRulesAreNamedAndADamagedNightStillCounts() throws Exception {
        nights("uuuu-MM-dd", today, 1);
        write("settings.json", "{\"theme\": 1} // mine");
        write("tags.json", "[{\"name\": \"x\"}]");
        write("team.csv", "name,role\n");
        write("history.rules", "skip night-3\nretire no-such-card\n");

        Jar.Outcome outcome = jar.run("history history --out out").expect(0);

        assertThat(outcome.err()).contains("'skip night-3' matches no", "'retire no-such-card' matches no");
        assertThat(jar.text("out/history.md"))
                .contains("settings.json", "tags.json", "team.csv", "skip night-3")
                .doesNotContain("stopped");
        for (String damaged : List.of("[{\"benchmark\": \"A.", "<html>404</html>", "{\"error\": 404}")) {
            write("jmh-" + today.plusDays(1) + ".json", damaged);
            assertThat(jar.run("history history").expect(2).err()).contains("the newest run");
        }
    }

    @Test
    void aJobThatHasStoppedShowsInEveryOutput() throws Exception {
        nights("uuuu-MM-dd", today.minusDays(800), 1);

        String out = jar.run("history history --out out").expect(0).out();

        assertThat(List.of(out, jar.text("out/history.md"), jar.text("out/report.html"), jar.text("out/junit.xml")))
                .allSatisfy(
                        text -> assertThat(text).containsPattern("80[01] days old, and runs come about 1 day apart"));
        assertThat(jar.text("out/junit.xml")).contains("failures=\"1\"");
        assertThat(jar.row("out/history.csv")).containsEntry("overdue", "true");
    }

    @Test
    void aUsersOwnRecheckLabelChangesNothing() throws Exception {
        jar.run("KernelLaunch --budget 0.1s --label recheck=friday --out history/one")
                .expect(0);

        jar.run("history history --out out").expect(0);

        assertThat(jar.row("out/history.csv").get("detail")).startsWith("1 run of");
    }

    @Test
    void aResultFileThatIsNotUtf8HasItsEncodingNamed() throws Exception {
        write("a.json", result("Größe.b", 1));
        AtomicFile.write(home.resolve("b.json"), result("Größe.b", 1).getBytes(Charset.forName("windows-1252")));

        jar.run("compare history/a.json b.json").refused(2, "not UTF-8");
    }

    private Jar.Outcome nightly(String benchmark) throws Exception {
        return jar.finish(jar.with("CLGAUGE_STRESS", "buffer 1%")
                .with("JAVA_HOME", System.getProperty("java.home"))
                .startCommand(List.of(
                        Jar.PROJECT.resolve("scripts/nightly").toString(), "history", benchmark, "--budget", "0.1s")));
    }

    @Test
    void whateverMakesANightRedIsNamedFirst() throws Exception {
        jar.withFault("launch-crash").with("FAULT_KERNEL", "median");
        nightly("KernelLaunch").expect(1);

        assertThat(jar.text("history/latest/history.md")
                        .lines()
                        .filter(line -> line.startsWith("- "))
                        .findFirst())
                .get()
                .asString()
                .contains("failed", "check built-in/programs/large");
        assertThat(jar.text("history/latest/junit.xml")).contains("failures=\"1\"", "crash");

        nightly("NoSuchBenchmark").expect(2);
        assertThat(jar.text("history/latest/junit.xml")).contains("1-benchmarks", "status 2");
    }
}
