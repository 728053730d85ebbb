package clgauge.it;

import static org.assertj.core.api.Assertions.assertThat;

import clgauge.common.AtomicFile;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Only the device's faults are findings. */
class BlameIT extends JarTest {
    private Jar.Outcome inShell(String before, String arguments) throws Exception {
        AtomicFile.write(
                home.resolve("script"),
                before + " '" + Jar.JAVA + "' -XX:-UsePerfData '" + jar.jvmOptions.getFirst() + "' -jar '" + Jar.FILE
                        + "' " + arguments);
        return jar.finish(jar.startCommand(List.of("sh", "script")));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"stress buffer 1%", "BufferRead.mapped -p size=4KiB -f 1", "BufferRead.mapped -p size=4KiB"})
    void aPathThatTheLocaleCannotSpellIsTheUsersSetUp(String command) throws Exception {
        Jar.Outcome outcome =
                inShell("LC_ALL=C XDG_CACHE_HOME=\"$PWD/café\"", command).expect(2);

        assertThat(outcome.err()).contains("UTF-8 locale");
        assertThat(outcome.out() + outcome.err()).doesNotContain("crashed", "no longer answers");
    }

    @Test
    void aFullDiskIsNoMissingDriver() throws Exception {
        assertThat(inShell("ulimit -f 8;", "devices").expect(2).err())
                .contains("disk is full")
                .doesNotContain("install");
    }

    @Test
    void aFailedWriteLeavesNoDraft() throws Exception {
        for (String file : List.of("run.json", "results.csv")) {
            AtomicFile.write(
                    home.resolve("run").resolve(file),
                    Files.readString(
                            Jar.PROJECT.resolve("results/reference/pocl").resolve(file)));
        }

        assertThat(inShell("ulimit -f 8;", "report run --format prometheus")
                        .expect(2)
                        .err())
                .contains("cannot write run/");
        try (Stream<Path> files = Files.walk(home.resolve("run"))) {
            assertThat(files.map(Path::toString)).noneMatch(file -> file.endsWith(".part"));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "clgauge/stress/worker/sweep.cl, stress buffer 1%",
        "clgauge/bench/device/launch.cl, KernelLaunch",
        "clgauge/report/html/page.html, KernelLaunch -f 1"
    })
    void aFaultOfOurOwnIsStatusFour(String lost, String command) throws Exception {
        Path broken = Files.copy(Jar.FILE, home.resolve("broken.jar"));
        try (FileSystem contents = FileSystems.newFileSystem(broken)) {
            Files.delete(contents.getPath(lost));
        }

        Jar.Outcome outcome = jar.finish(jar.startCommand(List.of(
                        "sh",
                        "-c",
                        "'" + Jar.JAVA + "' '" + jar.jvmOptions.getFirst() + "' -jar broken.jar " + command)))
                .expect(4);

        assertThat(outcome.err()).contains("a fault in clgauge itself").doesNotContain("crashed");
    }

    @Test
    void aRunThatWasCutShortSaysSoEverywhere() throws Exception {
        Path stored = Jar.PROJECT.resolve("results/reference/format-1/h200-stress");
        for (String file : List.of("run.json", "stress.csv", "attempts.csv")) {
            AtomicFile.write(
                    home.resolve("run").resolve(file),
                    Files.readString(stored.resolve(file)).replaceFirst("(\"finished\" : )\"[^\"]*\"", "$1null"));
        }

        assertThat(jar.run("report run").expect(0).out()).contains("cut short");
        assertThat(jar.text("run/junit.xml")).contains("failures=\"1\"", "cut short");
        jar.run("compare --gate --out out run", stored).expect(2);
        assertThat(jar.text("out/compare.md")).contains("cut short");
    }
}
