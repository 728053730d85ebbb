package clgauge.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StressIT extends JarTest {
    private static final long MIB = 1 << 20;
    private static final String STRESS = "run/stress.csv";
    private static final String ATTEMPTS = "run/attempts.csv";

    @BeforeEach
    void shrinkTheDevice() {
        // 2 GiB in all and 512 MiB in one object, so the target of "multiple" is 1,024 MiB in two.
        jar.with("POCL_MEMORY_LIMIT", 2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"device", "host"})
    void allSixTestsPassOnAHealthyDriver(String fill) throws Exception {
        Jar.Outcome outcome = jar.withFault("none")
                .with("FAULT_MAX_ALLOCATION", 40 * MIB)
                .run("stress 10% multiple --out run --fill", fill)
                .expect(0);

        assertThat(jar.rows(
                        STRESS, "status", "pass", "verified", "true", "achieved_bytes", "" + 102 * MIB, "objects", "3"))
                .hasSize(6);
        assertThat(outcome.out()).contains("global memory 2,048 MiB", "shares the host's memory", "10% was asked for");
        assertThat(DocumentBuilderFactory.newInstance()
                        .newDocumentBuilder()
                        .parse(home.resolve("run/junit.xml").toFile())
                        .getElementsByTagName("testcase")
                        .getLength())
                .isEqualTo(6);
        assertThat(home.resolve("run/charts/sizes.png")).isNotEmptyFile();
        assertThat(outcome.out()).endsWith(jar.run("report run").expect(0).out());
    }

    @ParameterizedTest
    @CsvSource({
        "allocation-refuse, buffer, refused, 0",
        "allocation-refuse, image2d_write, refused, 0",
        "allocation-crash, buffer, crashed, 1",
        "allocation-hang, buffer, timeout, 1"
    })
    void theLimitIsFoundWhateverTheDriverDoesPastIt(String fault, String test, String outcome, int status)
            throws Exception {
        jar.withFault(fault)
                .with("FAULT_BYTES", 700 * MIB)
                .run("stress multiple --out run --timeout", fault.endsWith("hang") ? 5 : 60, test)
                .expect(status);

        Map<String, String> row =
                jar.row(STRESS, "status", "reduced", "verified", "true", "target_bytes", "" + 1024 * MIB);
        assertThat(Long.parseLong(row.get("achieved_bytes"))).isBetween(690 * MIB, 700 * MIB);
        assertThat(jar.csv(ATTEMPTS))
                .hasSizeLessThanOrEqualTo(10)
                .extracting(attempt -> attempt.get("outcome"))
                .containsOnly("ok", outcome);
        assertThat(jar.text("run/junit.xml")).contains("failures=\"" + status + "\"");
    }

    @ParameterizedTest
    @CsvSource({
        "allocation-alias, buffer, the same memory was handed out twice",
        "write-nothing, buffer, 'object 0 as the host read it'",
        "launch-dropped, buffer, launches of the sweep kernel"
    })
    void wrongDataFailsAndIsNeverBackedAwayFrom(String fault, String test, String detail) throws Exception {
        jar.withFault(fault)
                .with("FAULT_KERNEL", "sweep")
                // Only the writes of whole windows are lost, and not the one that clears the device's count of errors.
                .with("FAULT_BYTES", MIB)
                .with("FAULT_MAX_ALLOCATION", 64 * MIB)
                .run("stress multiple 12.5% --out run", test)
                .expect(1);

        assertThat(jar.row(STRESS, "status", "fail", "achieved_bytes", "", "verified", "false")
                        .get("detail"))
                .contains(detail);
        assertThat(jar.row(ATTEMPTS)).containsEntry("outcome", "corrupt");
    }

    @Test
    void requireRaisesTheFloor() throws Exception {
        jar.withFault("allocation-refuse")
                .with("FAULT_BYTES", 40 * MIB)
                .run("stress buffer 10% --require 90% --out run")
                .expect(1);

        assertThat(jar.row(STRESS, "status", "fail").get("repeat"))
                .contains("stress single buffer", "10%", "--require=90%");
    }

    @Test
    void aDeviceThatStopsAnsweringEndsTheRun() throws Exception {
        jar.withFault("allocation-crash")
                .with("FAULT_BYTES", 1)
                .run("stress buffer image2d_read --out run")
                .expect(1);

        assertThat(jar.row(STRESS, "test", "buffer", "status", "fail").get("detail"))
                .contains("no longer answers");
        assertThat(jar.row(STRESS, "test", "image2d_read")).containsEntry("status", "skipped");
        assertThat(jar.csv(ATTEMPTS)).hasSize(1);
    }

    @Test
    void growthStopsWhenACardSpillsIntoHostMemory() throws Exception {
        // PoCL, dressed as a card with memory of its own, keeps every byte in the host's.
        jar.withFault("discrete").run("stress multiple buffer --out run").expect(0);

        Map<String, String> row = jar.row(STRESS, "status", "reduced", "target_bytes", "" + 2048 * MIB);
        assertThat(row.get("detail")).contains("spill into host memory");
        assertThat(Long.parseLong(row.get("achieved_bytes"))).isLessThan(1024 * MIB);
    }

    @Test
    void impossibleLimitsFailAndMissingImagesSkip() throws Exception {
        jar.withFault("none")
                .with("FAULT_MAX_ALLOCATION", 4096 * MIB)
                .run("stress buffer --out run")
                .expect(1);
        assertThat(jar.row(STRESS, "status", "fail").get("detail")).contains("more than its global memory");

        new Jar(home)
                .withFault("no-images")
                .run("stress image2d_write --out other")
                .expect(2);
        assertThat(jar.row("other/stress.csv", "status", "skipped").get("detail"))
                .contains("no image support");
    }

    @ParameterizedTest
    @ValueSource(strings = {"do_not_force_fill", "do_not_execute", "--do-not-execute"})
    void aResultWithoutProofSaysSo(String word) throws Exception {
        assertThat(jar.run("stress buffer 5% --out run", word).expect(0).out()).contains("pass, UNVERIFIED");
        assertThat(jar.row(STRESS)).containsEntry("verified", "false");
    }

    @Test
    void repetitionsAreAveragedAndABurnInRepeats() throws Exception {
        assertThat(jar.run("stress 2 buffer 5% --duration 1s --out run")
                        .expect(0)
                        .out())
                .contains("buffer #1", "buffer #2", "buffer mean");

        assertThat(jar.csv(ATTEMPTS))
                .filteredOn(attempt -> attempt.get("detail").startsWith("burn-in"))
                .hasSize(2)
                .allMatch(attempt -> Jar.number(attempt, "seconds") >= 1);
    }

    @Test
    void aPrintedSeedReplaysTheSameData() throws Exception {
        String out = jar.withFault("stuck-1")
                .with("FAULT_OFFSET", 5_000_000)
                .run("stress buffer 5% randomize --out run")
                .expect(1)
                .out();
        String seed = out.replaceFirst("(?s).*Seed: (\\d+).*", "$1");
        jar.run("stress buffer 5% --out again --seed", seed).expect(1);
        jar.run("stress buffer 5% --out other").expect(1);

        assertThat(jar.row(ATTEMPTS).get("detail"))
                .isEqualTo(jar.row("again/attempts.csv").get("detail"))
                .isNotEqualTo(jar.row("other/attempts.csv").get("detail"));
    }

    @ParameterizedTest
    @CsvSource({
        "0%, out of range",
        "150%, out of range",
        "-3, not a number of repetitions",
        "bufer, unknown test 'bufer'",
        "single multiple, give one",
        "--duration 10, not a duration",
        "--require 101%, out of range",
        "--target 512MiB, 512MiB' is out of range",
        "--frob, unknown option"
    })
    void badWordsAreStatusTwo(String words, String cause) throws Exception {
        jar.run("stress " + words).refused(2, cause);
    }

    @Test
    void eachDeviceIsStressedOnItsOwnContextAndTheyAreCompared() throws Exception {
        jar.withFault("none")
                .with("FAULT_TRACE", home.resolve("calls"))
                .with("POCL_DEVICES", "pthread basic cpu cpu-minimal")
                .run("stress buffer 5% --device all --out all")
                .expect(0);
        List<String> runs = Stream.of(home.resolve("all").toFile().list())
                .filter(name -> !name.equals("comparison"))
                .toList();
        assertThat(runs).hasSizeGreaterThanOrEqualTo(2);
        for (String run : runs) {
            assertThat(jar.row("all/" + run + "/stress.csv"))
                    .containsEntry("status", "pass")
                    .containsEntry("verified", "true");
        }
        assertThat(jar.text("calls").lines().filter(line -> line.endsWith("context")))
                .hasSameSizeAs(runs);
        assertThat(jar.rows("all/comparison/compare.csv", "verdict", "same", "unit", "B"))
                .hasSize(runs.size() - 1);
    }
}
