package clgauge.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs that meet a signal or each other. */
class InterruptionIT extends JarTest {
    private static final String TWO_SIZES =
            "BufferRead.blocking -p host=pageable -p size=4KiB,8KiB -f 1 --out run" + Jar.BRIEF;

    @Test
    void roundsThatAreKilledLeaveTheirSamplesAndNoChild() throws Exception {
        Process run = jar.start("BufferRead.blocking -p host=pageable -p size=4KiB --precision 0.01% --out run");
        Jar.await("two rounds are done", () -> jar.text("stderr").contains("round 3"));
        List<ProcessHandle> family = run.descendants().toList();
        run.destroyForcibly().waitFor();

        Jar.await(
                "every child is gone",
                () -> family.stream().allMatch(child -> child.info().command().isEmpty()));
        assertThat(jar.rows("run/samples.csv", "metric", "time")).hasSizeGreaterThanOrEqualTo(2);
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

    @Test
    void aKilledVersusLeavesNoScratchFolder() throws Exception {
        Process run = jar.withFault("read-hang")
                .with("FAULT_TRACE", home.resolve("calls"))
                .start("versus BufferRead.blocking -p host=pageable -p size=8KiB");
        Jar.await(
                "a side has begun its turn",
                () -> Files.exists(home.resolve("calls")) && jar.text("calls").contains("buffer 8192"));
        run.destroyForcibly().waitFor();
        Jar.await(
                "the scratch folder is gone",
                () -> home.resolve("tmp").toFile().listFiles(File::isDirectory).length == 0);
    }
}
