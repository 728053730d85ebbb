package clgauge.it;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** The default way of sampling: fresh processes that each measure many cases. */
class RoundsIT extends JarTest {
    private static final String RESULTS = "run/results.csv";
    private static final String SMALL_READS =
            "BufferRead.blocking -p host=pageable -p size=1KiB,2KiB,4KiB,8KiB --out run";

    /** What the driver was asked to do, for each process that opened a context. */
    private List<List<String>> callsByProcess() throws IOException {
        return List.copyOf(jar.text("calls")
                .lines()
                .collect(groupingBy(
                        line -> line.split(" ", 2)[0],
                        LinkedHashMap::new,
                        Collectors.mapping(line -> line.split(" ", 2)[1], Collectors.toList())))
                .values());
    }

    private Jar tracing() throws Exception {
        return jar.withFault("none").with("FAULT_TRACE", home.resolve("calls"));
    }

    @Test
    void eachProcessHasOneContextAndGivesEachCaseOneSampleInANewOrder() throws Exception {
        Jar.Outcome outcome =
                tracing().run(SMALL_READS + " --budget 8s --precision 0.01%").expect(0);

        List<List<String>> rounds =
                callsByProcess().stream().filter(calls -> calls.size() > 1).toList();
        assertThat(rounds)
                .allSatisfy(calls -> assertThat(calls).startsWith("context").doesNotHaveDuplicates());
        assertThat(rounds.stream()
                        .filter(calls ->
                                calls.containsAll(List.of("buffer 1024", "buffer 2048", "buffer 4096", "buffer 8192")))
                        .distinct())
                .hasSizeGreaterThan(1);
        Map<String, String> row = jar.row(RESULTS, "params", "host=pageable;size=4KiB", "metric", "time");
        assertThat(Jar.number(row, "forks") + Jar.number(row, "retaken")).isEqualTo((double)
                rounds.stream().filter(calls -> calls.contains("buffer 4096")).count());
        assertThat(row).containsEntry("fell_short", "true").containsEntry("bound", "host_scheduler");
        assertThat(outcome.out()).contains("short of 0.01%", "0 of 4 cases reached");
        assertThat(jar.text("run/run.json")).contains("\"method\" : \"rounds\"", "\"PROCESSOR\"");
    }

    @Test
    void samplingStopsOnceThePrecisionIsReached() throws Exception {
        jar.run("ProgramBuild.build -p kernel=tiny -p driverCache=warm --precision 50% --budget 1h --out run")
                .expect(0);

        Map<String, String> row = jar.row(RESULTS, "metric", "time");
        assertThat(row).containsEntry("fell_short", "false");
        assertThat(Jar.number(row, "forks")).isBetween(8.0, 20.0);
    }

    @Test
    void aBuildIsThePhaseOfItsFirstResultAndColdStaysCold() throws Exception {
        jar.run("ProgramBuild -p kernel=tables --suite full --budget 12s --out run")
                .expect(0);

        String cold = "driverCache=cold;kernel=tables";
        List<Map<String, String>> builds =
                jar.rows("run/samples.csv", "benchmark", "ProgramBuild.build", "params", cold, "metric", "time");
        List<Map<String, String>> wholes =
                jar.rows("run/samples.csv", "benchmark", "ProgramBuild.firstResult", "params", cold, "metric", "time");
        assertThat(builds).hasSameSizeAs(wholes).hasSizeGreaterThan(1);
        double warm = Jar.number(
                jar.row(
                        RESULTS,
                        "benchmark",
                        "ProgramBuild.build",
                        "params",
                        "driverCache=warm;kernel=tables",
                        "metric",
                        "time"),
                "value");
        for (int i = 0; i < builds.size(); i++) {
            assertThat(Jar.number(builds.get(i), "value"))
                    .isStrictlyBetween(2 * warm, Jar.number(wholes.get(i), "value"));
        }
        jar.run("compare run run/jmh.json --out out").expect(0);
        assertThat(jar.csv("out/compare.csv"))
                .hasSize(4)
                .allSatisfy(row -> assertThat(Jar.number(row, "ratio")).isCloseTo(1, within(1e-6)));
    }

    @Test
    void aPhaseFailsOrPassesForItselfOnceItsWholeHasFailed() throws Exception {
        jar.withFault("binary-swap")
                .run(
                        "BinaryLoad.(load|firstResult) ProgramBuild -p kernel=tiny -p driverCache=cold --budget 1s --out run")
                .expect(1);

        assertThat(jar.rows(RESULTS, "metric", "time"))
                .extracting(row -> row.get("benchmark") + " " + row.get("status"))
                .containsExactly(
                        "BinaryLoad.firstResult failed",
                        "BinaryLoad.load failed",
                        "ProgramBuild.build ok",
                        "ProgramBuild.firstResult ok");
    }

    @Test
    void aDriversOwnStallsStayInTheTail() throws Exception {
        jar.withFault("read-stalls-sometimes")
                .run("BufferRead.blocking -p host=pageable -p size=4KiB -r 300ms --budget 3s --out run")
                .expect(0);

        assertThat(Jar.number(jar.row(RESULTS, "metric", "p99"), "value")).isGreaterThan(2000);
    }

    /** Keeps every processor busy, twice over, until {@code done}. */
    private static void crowdOut(Callable<Boolean> done) throws Exception {
        List<Process> busy = new ArrayList<>();
        try {
            for (int i = 0; i < 2 * Runtime.getRuntime().availableProcessors(); i++) {
                // The loop ends with this JVM, even if that is killed.
                busy.add(new ProcessBuilder("sh", "-c", "while kill -0 $PPID; do :; done").start());
            }
            Jar.await("the run has come far enough", done);
        } finally {
            busy.forEach(Process::destroyForcibly);
        }
    }

    @Test
    void samplesThatOtherWorkDisturbedAreTakenAgain() throws Exception {
        Process run = jar.start(
                "ProgramBuild.build -p kernel=tiny -p driverCache=cold --precision 50% --budget 5m --out run");
        crowdOut(() -> jar.text("stderr").contains("round 3"));
        Jar.Outcome outcome = jar.finish(run).expect(0);

        Map<String, String> row = jar.row(RESULTS, "metric", "time");
        assertThat(row).containsEntry("disturbed", "false");
        // A host whose own speed halves now and then needs more than the least number.
        assertThat(Jar.number(row, "forks")).isGreaterThanOrEqualTo(8);
        assertThat(Jar.number(row, "retaken")).isGreaterThanOrEqualTo(2);
        assertThat(jar.rows("run/samples.csv", "metric", "time")).hasSize((int) Jar.number(row, "forks"));
        assertThat(outcome.out()).contains("taken again");
    }

    @Test
    void aRunThatIsNeverLeftInPeaceSaysSo() throws Exception {
        Process run = jar.start("ProgramBuild.build -p kernel=tiny -p driverCache=cold --budget 1s --out run");
        crowdOut(() -> !run.isAlive());

        assertThat(jar.finish(run).expect(0).out()).contains("This run was disturbed");
        assertThat(jar.row(RESULTS, "metric", "time"))
                .containsEntry("disturbed", "true")
                .containsEntry("status", "ok");
    }

    @Test
    void aDeviceThatTakesOneProcessAtATimeIsMeasuredAllTheSame() throws Exception {
        jar.withFault("exclusive")
                .with("FAULT_ARMED", home.resolve("owner"))
                .run("Compute ProgramBuild.build -p type=int -p kernel=tiny --suite full --budget 6s --out run")
                .expect(0);

        assertThat(jar.rows(RESULTS, "metric", "time", "status", "ok")).hasSize(3);
    }

    @Test
    void theUsersJvmOptionsReachTheRounds() throws Exception {
        jar.jvmOptions.addAll(List.of("-XX:+UseParallelGC", "-Xmx100m"));
        jar.run("BufferRead.blocking -p host=heap -p size=4KiB,256MiB --budget 1s --out run")
                .expect(0);

        assertThat(jar.row(RESULTS, "status", "skipped").get("detail")).contains("-Xmx");
        assertThat(jar.text("run/jmh.json")).contains("-XX:+UseParallelGC");
    }
}
