package clgauge.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each check is shown to fail, with a faulty driver beneath the real jar. */
class BenchmarkFaultIT extends JarTest {
    private static final String TWO_SIZES =
            "BufferRead.blocking -p host=pageable -p size=4KiB,8KiB -f 1 --out run" + Jar.BRIEF;

    @ParameterizedTest
    @CsvSource({
        "read-flip, failed, 'offset 2048: expected'",
        "read-nothing, failed, nothing was copied",
        "read-crash, crashed, the driver's last words",
        "read-segfault, crashed, SIGSEGV",
        "read-hang, timeout, the driver's last words"
    })
    void aBadCaseHasNoNumberAndTheOthersGoOn(String fault, String status, String detail) throws Exception {
        Jar.Outcome outcome = jar.withFault(fault)
                .with("FAULT_BYTES", 4096)
                .run(TWO_SIZES + " --timeout 10")
                .expect(1);

        assertBadCase("host=pageable;size=4KiB", status, detail);
        assertThat(jar.row("run/results.csv", "params", "host=pageable;size=8KiB", "metric", "time"))
                .containsEntry("status", "ok");
        assertThat(jar.text("run/jmh.json") + jar.text("run/BufferRead.hlog"))
                .contains("8KiB")
                .doesNotContain("4KiB");
        assertThat(outcome.out()).contains(status, "Repeat it: java -jar");
    }

    @Test
    void readsThatSkipTheirCopyOnlyNowAndThenAreCaught() throws Exception {
        jar.withFault("read-nothing-sometimes")
                .run("BufferRead.blocking -p host=pageable -p size=4KiB -f 1 -r 1s --out run")
                .expect(1);

        assertBadCase("host=pageable;size=4KiB", "failed", "nothing was copied");
    }

    private void assertBadCase(String params, String status, String detail) throws IOException {
        for (String file : List.of("run/results.csv", "run/samples.csv")) {
            Map<String, String> row = jar.row(file, "params", params);
            assertThat(row).containsEntry("status", status).containsEntry("value", "");
            assertThat(row.get("detail")).contains(detail);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "read-flip, BufferRead.nonBlocking -p host=pinned -p size=4KiB, host=pinned;size=4KiB, offset 2048",
        "map-flip, BufferRead.mapped -p size=4KiB, size=4KiB, offset 2048",
        "read-flip, TypedRead -p type=half -p width=2, type=half;width=2, 'half2 element 8192, lane 0'",
        "read-nothing, TypedRead -p type=struct -p width=1, type=struct;width=1, struct element 0",
        "ends-before-start, TypedRead -p type=int -p width=1, type=int;width=1, out of order",
        "read-flip, ProgramBuild.build -p kernel=tiny -p driverCache=warm, driverCache=warm;kernel=tiny, 'argument 2, index 4: expected 39'",
        "binary-swap, BinaryLoad.load -p kernel=tiny -p driverCache=cold, driverCache=cold;kernel=tiny, 'index 0: expected 21'",
        "binary-swap, BinaryLoad.extract -p kernel=tiny -p driverCache=warm, driverCache=warm;kernel=tiny, 'index 0: expected 21'"
    })
    void everyFamilyChecksItsData(String fault, String selection, String params, String detail) throws Exception {
        jar.withFault(fault).run(selection + " -f 1 --out run" + Jar.BRIEF).expect(1);

        assertBadCase(params, "failed", detail);
    }

    @Test
    void aLaterBadForkTakesBackTheEarlierFiguresAndItsCommandRepeatsIt() throws Exception {
        jar.withFault("read-flip")
                .with("FAULT_ARMED", home.resolve("armed"))
                .run("BufferRead.blocking -p host=heap -p size=4KiB -f 3 --out run" + Jar.BRIEF)
                .expect(1);

        assertBadCase("host=heap;size=4KiB", "failed", "wrong data");
        assertThat(jar.text("run/jmh.json") + jar.text("run/BufferRead.hlog")).doesNotContain("4KiB");
        String repeat = jar.row("run/results.csv").get("repeat").replaceFirst("java", Jar.JAVA);
        assertThat(jar.finish(jar.startCommand(List.of("sh", "-c", repeat)))
                        .expect(1)
                        .err())
                .contains("[1/3]", "size=4KiB: failed");
    }

    @Test
    void aDriverCannotTakeTheJvmsSignalHandlerAway() throws Exception {
        jar.withFault("steal-signals").run(TWO_SIZES).expect(0);

        assertThat(jar.rows("run/results.csv", "metric", "time", "status", "ok"))
                .hasSize(2);
    }

    @Test
    void madeUpTimestampsGiveNoDeviceTime() throws Exception {
        jar.withFault("frozen-clock").run(TWO_SIZES).expect(0);

        assertThat(jar.rows("run/results.csv", "metric", "device_time")).isEmpty();
        assertThat(jar.text("run/results.csv")).contains("the event clock stands still");
    }

    @ParameterizedTest
    @ValueSource(strings = {"INT", "KILL"})
    void aSignalLeavesFinishedCasesAndNoChild(String signal) throws Exception {
        Process run = jar.withFault("read-hang").with("FAULT_BYTES", 8192).start(TWO_SIZES);
        Jar.await(
                "the second case has a fork",
                () -> jar.text("stderr").contains("[2/2]") && run.descendants().count() >= 2);
        Thread.sleep(1500);
        List<ProcessHandle> family = run.descendants().toList();

        // A shell starts background jobs with SIGINT ignored; SIGTERM takes the same path through the JVM.
        new ProcessBuilder("sh", "-c", "kill -" + signal + " " + run.pid())
                .start()
                .waitFor();
        if (!run.waitFor(5, TimeUnit.SECONDS)) {
            run.destroy();
        }

        Jar.await(
                "every child is gone",
                () -> family.stream().allMatch(child -> child.info().command().isEmpty()));
        Jar.await(
                "the scratch folder is gone",
                () -> home.resolve("tmp").toFile().listFiles(File::isDirectory).length == 0);
        assertThat(jar.csv("run/results.csv"))
                .isNotEmpty()
                .allMatch(row ->
                        row.get("status").equals("ok") && row.get("params").endsWith("4KiB"));
        assertThat(jar.text("run/run.json")).contains("\"finished\" : null");
        new Jar(home).run("report run").expect(0);
        assertThat(jar.text("run/report.html")).contains("cut short");
    }

    @Test
    void aSecondRunWaitsForTheDevice() throws Exception {
        Process first = jar.withFault("read-hang").start(TWO_SIZES);
        try {
            Jar.await("the first run has the device", () -> jar.text("stderr").contains("[1/2]"));
            Jar other = new Jar(Files.createDirectory(home.resolve("other")));
            other.jvmOptions.addAll(jar.jvmOptions);
            Process second = other.start(TWO_SIZES);
            Jar.await("the second run waits", () -> other.text("stderr").contains("Waiting for another run"));
            assertThat(other.text("stderr")).doesNotContain("[1/2]");

            first.destroy();
            other.finish(second).expect(0);
        } finally {
            first.destroy();
        }
    }
}
