package clgauge.it;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import clgauge.common.AtomicFile;
import clgauge.common.Sizes;
import clgauge.common.Text;
import clgauge.model.Run;
import clgauge.store.RunFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Burns in sound memory, on a device whose sensors are a stand-in for nvidia-smi. */
class BurnInIT extends JarTest {
    @BeforeEach
    void shrinkTheDevice() {
        jar.with("POCL_MEMORY_LIMIT", 2);
    }

    /** Each field's value may use $n, which counts the readings. */
    private void pretendToBeACard(Map<String, String> fields) throws Exception {
        Path smi = home.resolve("bin/nvidia-smi");
        AtomicFile.write(
                smi,
                "#!/usr/bin/env bash\necho \"$*\" >> " + home.resolve("asked") + "; n=$(wc -l < "
                        + home.resolve("asked")
                        + "); IFS=, read -ra names <<< \"${2#*=}\"; line=\nfor name in \"${names[@]}\"; do case $name in "
                        + fields.entrySet().stream()
                                .map(field -> field.getKey() + ") v=" + field.getValue() + ";; ")
                                .collect(joining())
                        + "*) v='[N/A]';; esac; line+=\", $v\"; done; echo \"${line:2}\"\n");
        smi.toFile().setExecutable(true);
        jar.withFault("discrete")
                .with("FAULT_AS_NVIDIA", 1)
                .with("PATH", smi.getParent() + ":" + System.getenv("PATH"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"buffer", "image2d_read", "image2d_write"})
    void everyKindOfWorkRunsOnSoundMemory(String test) throws Exception {
        String out = jar.withFault("none")
                .with("FAULT_MAX_ALLOCATION", 13 * Sizes.MIB)
                .run("stress 3% --duration 4s --out run", test)
                .expect(0)
                .out();
        assertThat(jar.row("run/stress.csv"))
                .containsEntry("status", "pass")
                .containsEntry("mode", "multiple")
                .containsEntry("objects", "3");
        assertThat(jar.csv("run/burn_in.csv").stream()
                        .filter(row -> Jar.number(row, "seconds") > 0)
                        .map(row -> row.get("activity"))
                        .distinct())
                .containsExactlyInAnyOrder(
                        "moving inversions",
                        "walking bits",
                        "own address",
                        "stride",
                        "block moves",
                        "random data",
                        "arithmetic",
                        "link",
                        "retention");
        assertThat(jar.csv("run/errors.csv")).isEmpty();
        assertThat(home.resolve("run/charts/throughput-" + Text.slug(test) + ".png"))
                .isNotEmptyFile();
        assertThat(out)
                .doesNotContain("NOT RUN")
                .endsWith(jar.run("report run").expect(0).out());
    }

    @Test
    void whatDidNotFitIsNamed() throws Exception {
        jar.run("stress 50% --duration 0.001s --out run").expect(0);
        assertThat(jar.row("run/stress.csv", "test", "buffer").get("detail"))
                .contains("s: moving inversions\n", "NOT RUN, as they did not fit: walking bits", "retention");
        jar.run("stress 0.1% --duration 1s --out tiny").expect(0);
        assertThat(jar.row("tiny/stress.csv", "achieved_bytes", "" + Sizes.MIB).get("detail"))
                .containsPattern("NOT RUN.*: block moves");
    }

    @Test
    void theSensorsAreOnlyReadAndWhatTheyShowIsNamed() throws Exception {
        pretendToBeACard(Map.of(
                "temperature.gpu",
                "$((60 + n))",
                "power.draw",
                "301.25",
                "ecc.errors.corrected.*",
                "$((n > 2 ? 12 : 7))",
                "ecc.errors.uncorrected.*",
                "3",
                "pcie.link.gen.*",
                "5",
                "pcie.link.width.max",
                "16",
                "pcie.link.width.current",
                "8",
                "clocks_throttle_reasons.active",
                "0x0000000000000024"));
        jar.run("stress 3% --duration 3s --out run").expect(0);
        assertThat(jar.row("run/stress.csv", "status", "pass").get("detail"))
                .contains(
                        "ECC corrected 5 new errors",
                        "throttled by heat",
                        "throttled by its power limit",
                        "PCIe 5 x8, below the PCIe 5 x16")
                .doesNotContain("no sensor", "could not correct");
        assertThat(jar.rows(
                        "run/sensors.csv",
                        "during",
                        "burn-in",
                        "power_w",
                        "301.25",
                        "memory_temperature_c",
                        "",
                        "throttled_by",
                        "power_limit heat"))
                .hasSizeGreaterThan(1);
        assertThat(home.resolve("run/charts/temperature-buffer.png")).isNotEmptyFile();
        assertThat(jar.text("asked").lines())
                .allMatch(line -> line.matches("--id=fffe:01:00.0 --query-gpu=\\S+ --format=\\S+"));
    }

    @Test
    void aNewUncorrectedErrorFailsEvenWithoutABurnIn() throws Exception {
        pretendToBeACard(Map.of("ecc.errors.uncorrected.*", "$n"));
        jar.run("stress buffer 3% --out run").expect(1);
        assertThat(jar.row("run/stress.csv", "status", "fail").get("cause"))
                .isEqualTo("ECC found 1 new error that it could not correct");
    }

    @Test
    void aBenchmarkRecordsTheSensorsOfItsDisturbedSamples() throws Exception {
        pretendToBeACard(Map.of("temperature.gpu", "91", "clocks_event_reasons_counters.*", "$n"));
        jar.run("Compute -p type=int -f 1 --out run" + Jar.BRIEF).expect(0);
        assertThat(jar.row("run/sensors.csv"))
                .containsEntry("temperature_c", "91")
                .containsEntry("during", "Compute.peak type=int avgt threads=1");
    }

    @Test
    void severalCardsAreLoadedAtOnce() throws Exception {
        jar.withFault("discrete").with("POCL_DEVICES", "pthread basic cpu cpu-minimal");
        String err = jar.run("stress 3% --duration 3s --device gpus --out all")
                .expect(0)
                .err();
        List<String> runs = Stream.of(home.resolve("all").toFile().list())
                .filter(name -> !name.equals("comparison"))
                .toList();
        List<Run> records = runs.stream()
                .map(run -> RunFile.read(home.resolve("all").resolve(run)))
                .toList();
        assertThat(records)
                .hasSizeGreaterThan(1)
                .allSatisfy(run -> assertThat(records)
                        .allMatch(other ->
                                other.startTime().isBefore(run.startTime().plus(run.duration()))));
        for (String run : runs) {
            assertThat(jar.row("all/" + run + "/stress.csv", "status", "pass").get("detail"))
                    .contains("beside " + (runs.size() - 1) + " other device");
        }
        assertThat(err).contains("0:0 61 MiB: ok", "0:1 61 MiB: ok");
    }

    @Test
    void aCrashInABurnInFailsAndKeepsWhatWasDone() throws Exception {
        jar.withFault("copy-crash").run("stress 3% --duration 1m --out run").expect(1);
        assertThat(jar.row("run/stress.csv", "status", "fail").get("detail"))
                .contains("crashed", "NOT RUN", "block moves");
    }
}
