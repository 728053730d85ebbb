package clgauge.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assumptions.assumeThat;

import clgauge.common.Sizes;
import clgauge.devices.FreeMemory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Crosses the sizes at which Java's buffers and 32-bit offsets end. */
class LargeMemoryIT extends JarTest {
    @BeforeEach
    void requireMemory() {
        assumeThat(FreeMemory.bytes())
                .as("free memory; PoCL offers only a part of it")
                .isGreaterThan(14 * Sizes.GIB);
    }

    @ParameterizedTest
    @CsvSource({
        "BufferRead.blocking -p host=pageable, read-flip, offset 2148007936",
        "BufferWrite.blocking -p host=heap, write-nothing, wrong data"
    })
    void aTransferOverTwoGibibytesIsCheckedInItsLastChunk(String benchmark, String fault, String detail)
            throws Exception {
        String command = benchmark + " -p size=2049MiB -f 1 -wi 0 -i 1 -r 1ms --out ";
        jar.run(command + "sound").expect(0);
        assertThat(jar.row("sound/results.csv", "metric", "throughput").get("detail"))
                .contains("in 3 chunks");
        jar.withFault(fault)
                .with("FAULT_BYTES", Sizes.MIB)
                .run(command + "faulty")
                .expect(1);
        assertThat(jar.row("faulty/results.csv", "status", "failed").get("detail"))
                .contains(detail);
    }

    @Test
    void stressCrossesTheFourGibibyteBoundary() throws Exception {
        jar.withFault("none")
                .with("FAULT_MAX_ALLOCATION", 4100 * Sizes.MIB)
                .run("stress buffer --out sound")
                .expect(0);
        assertThat(jar.row("sound/stress.csv", "status", "pass"))
                .containsEntry("achieved_bytes", "" + 4100 * Sizes.MIB);
        jar.withFault("read-stops-at-4GiB").run("stress buffer --out faulty").expect(1);
        assertThat(jar.row("faulty/stress.csv", "status", "fail").get("detail")).contains("offset 4294967296");
    }
}
