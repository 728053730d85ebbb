package clgauge.it;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import clgauge.common.Sizes;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Puts simulated faults of memory beneath the real jar, which must find each one, say where it is, and name its kind. */
class BadMemoryIT extends JarTest {
    private static final String ERRORS = "run/errors.csv";
    private static final long OFFSET = 5_000_008;

    @BeforeEach
    void shrinkTheDevice() {
        // One object of 10% then has 51 MiB.
        jar.with("POCL_MEMORY_LIMIT", 2).with("FAULT_OFFSET", OFFSET).with("FAULT_BIT", 37);
    }

    private String failure(String words) throws Exception {
        jar.run("stress single 10% --out run " + words).expect(1);
        return jar.csv("run/stress.csv").stream()
                .peek(row -> assertThat(row).containsEntry("status", "fail").containsEntry("verified", "false"))
                .map(row -> row.get("detail"))
                .collect(joining("\n"));
    }

    private void assertOneCell(String test, long offset) throws IOException {
        assertThat(jar.row(ERRORS, "test", test, "record", "range"))
                .containsEntry("offset", "" + offset)
                .containsEntry("end", "" + (offset + 8));
        assertThat(jar.row(ERRORS, "test", test, "record", "bit")).containsEntry("bit", "37");
    }

    @ParameterizedTest
    @CsvSource({
        "stuck-0, stuck at 0, to_zero, device",
        "stuck-1, stuck at 1, to_one, device",
        "stuck-1, stuck at 1, to_one, host"
    })
    void theDefaultProofFindsAStuckBitInEveryKindOfObject(String fault, String diagnosis, String direction, String fill)
            throws Exception {
        jar.withFault(fault);
        List<String> tests = List.of("buffer", "image2d_read", "image2d_write");
        assertThat(failure(String.join(" ", tests) + " --fill " + fill)
                        .lines()
                        .filter(line -> line.contains(diagnosis)))
                .hasSize(3);
        for (String test : tests) {
            assertOneCell(test, OFFSET);
            assertThat(jar.row(ERRORS, "test", test, "record", "bit")).containsEntry(direction, "1");
            Map<String, String> word = jar.row(ERRORS, "test", test, "record", "word");
            assertThat(List.of(word.get("second_read"), word.get("after_rewrite")))
                    .containsOnly(word.get("found"));
        }
        String first = jar.text("run/report.html");
        jar.run("report run").expect(0);
        assertThat(jar.text("run/report.html")).isEqualTo(first);
        assertThat(home.resolve("run/charts/error-addresses-buffer-memory.png")).isNotEmptyFile();
    }

    @ParameterizedTest
    @CsvSource({
        "address-line, 12, buffer, differ only in bit 12",
        "address-line, 23, image2d_write, differ only in bit 23",
        "bad-read, 37, buffer, bad transfers from sound cells",
        "stuck-line, 37, buffer, 'only in bit 37, so it looks like a bad data line'"
    })
    void theDefaultProofNamesOtherFaults(String fault, int bit, String test, String diagnosis) throws Exception {
        jar.withFault(fault).with("FAULT_BIT", bit);
        assertThat(failure(test)).contains(diagnosis);
    }

    @Test
    void whenEveryWordIsWrongAllAreCountedInLittleSpace() throws Exception {
        jar.withFault("all-zeros");
        assertThat(failure("buffer")).contains("all over the memory");
        long words = 51 * Sizes.MIB / 8;
        // Each bit is wrong in exactly one of its two states.
        assertThat(Long.parseLong(jar.row(ERRORS, "record", "total").get("wrong_bits")))
                .isBetween(63 * words, 64 * words);
        assertThat(jar.row(ERRORS, "record", "range"))
                .containsEntry("offset", "0")
                .containsEntry("end", "" + 8 * words);
        assertThat(jar.csv(ERRORS)).hasSizeLessThan(100);
    }

    @ParameterizedTest
    @CsvSource({
        "coupled, 5000008, 40000000, coupled to another",
        "coupled, 40000000, 5000008, coupled to another",
        "rare-flip, 5000008, 0, a rare flip"
    })
    void aBurnInFindsACoupledPairFromEitherSideAndARareFlip(String fault, long offset, long aggressor, String diagnosis)
            throws Exception {
        jar.withFault(fault)
                .with("FAULT_OFFSET", offset)
                .with("FAULT_AGGRESSOR", aggressor)
                .with("FAULT_SECONDS", 5);
        // This fills the cache of programs, so that the proof is over before the flip.
        jar.run("stress single 10% buffer --out warm");
        assertThat(failure("--duration " + (fault.equals("coupled") ? "2s" : "6s")))
                .contains(diagnosis);
        assertOneCell("buffer", offset);
    }

    @Test
    void aBitThatFadesAfterTwoSecondsIsFoundByItsRest() throws Exception {
        jar.withFault("fading").with("FAULT_OFFSET", 40_000_000);
        assertThat(failure("--duration 20s")).contains("a cell that fades").doesNotContain("NOT RUN");
        assertOneCell("buffer", 40_000_000);
        assertThat(jar.row(ERRORS, "record", "word")).containsEntry("pattern", "retention");
    }

    @Test
    void aBurnInGoesOnAfterAnErrorAndBlamesNoOtherPlaceUnlessToldToStop() throws Exception {
        jar.withFault("stuck-1");
        assertThat(failure("--duration 1s")).contains("stuck at 1", "block moves");
        assertOneCell("buffer", OFFSET);
        assertThat(Jar.number(jar.row(ERRORS, "record", "total"), "wrong_words"))
                .isGreaterThan(5);

        jar.run("stress single 10% buffer image2d_read --duration 1h --stop-on-error --out stopped")
                .expect(1);
        assertThat(jar.row("stopped/errors.csv", "record", "total")).containsEntry("wrong_words", "1");
        assertThat(jar.row("stopped/stress.csv", "status", "fail").get("repeat"))
                .contains("--stop-on-error");
        assertThat(jar.row("stopped/stress.csv", "status", "skipped")).containsEntry("test", "image2d_read");
    }

    @ParameterizedTest
    @CsvSource({
        "wrong-arithmetic, -, arithmetic, The arithmetic load gave wrong results",
        "launch-dropped, arithmetic, arithmetic, The arithmetic load gave wrong results",
        "launch-dropped, invert, link, Data was damaged",
        "link-flip, -, link, on its way from the device",
        "copy-nothing, -, memory, wrong data"
    })
    void theLoadsAndTheCopiesAreVerified(String fault, String kernel, String source, String diagnosis)
            throws Exception {
        jar.withFault(fault).with("FAULT_KERNEL", kernel);
        assertThat(failure("--duration 1s")).contains(diagnosis);
        assertThat(jar.row(ERRORS, "record", "total")).containsEntry("source", source);
        if (fault.equals("wrong-arithmetic")) {
            assertThat(jar.row(ERRORS, "record", "word")).containsEntry("offset", "800");
        }
    }

    @Test
    void aBurnInThatIsKilledStillReportsItsErrors() throws Exception {
        Process run = jar.withFault("wrong-arithmetic").start("stress single 10% --duration 1h --out run");
        Jar.await(
                "the error is on record",
                () -> Files.exists(home.resolve(ERRORS)) && !jar.csv(ERRORS).isEmpty());
        run.destroyForcibly().waitFor();
        assertThat(List.of(jar.run("report run").expect(0).out(), jar.text("run/junit.xml")))
                .allMatch(text -> text.contains("The arithmetic load gave wrong results"));
    }
}
