package clgauge.it;

import static org.assertj.core.api.Assertions.assertThat;

import clgauge.process.Scratch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScorecardIT extends JarTest {
    @Test
    void theScorecardSaysWhatDecidesEachFigureAndWhyOneIsMissing() throws Exception {
        String out = jar.with("POCL_MEMORY_LIMIT", 1)
                .run("Compute DeviceMemory KernelLaunch BufferCopy -p size=1MiB -f 1 --out run" + Jar.BRIEF)
                .expect(0)
                .out();

        assertThat(out)
                .containsPattern("Compute, float .*GFLOP/s +the processor +width")
                .containsPattern("Global memory .*GB/s +the host's memory");
        assertThat(jar.rows("run/results.csv", "metric", "throughput", "status", "ok"))
                .hasSizeGreaterThanOrEqualTo(7);
        assertThat(jar.rows("run/results.csv", "status", "skipped"))
                .allMatch(row -> row.get("detail").contains("cl_khr_fp16"));
        assertThat(jar.csv("run/results.csv"))
                .extracting(row -> row.get("metric"))
                .contains("queued_to_start", "queued_to_start_p50");
    }

    @ParameterizedTest
    @CsvSource({
        "launch-dropped, multiply_add, Compute -p type=int",
        "launch-dropped, read_global, DeviceMemory.global",
        "launch-dropped, read_local, DeviceMemory.local",
        "launch-dropped, read_image, DeviceMemory.image",
        "launch-dropped, count, KernelLaunch",
        "write-nothing, -, BufferWrite.blocking -p host=pinned -p size=4KiB",
        "write-nothing, -, BufferWrite.nonBlocking -p host=pageable -p size=1MiB",
        "read-flip, -, BufferWrite.mapped -p size=4KiB",
        "copy-nothing, -, BufferCopy -p size=4KiB",
        "write-nothing, -, Startup.context -p driverCache=cold",
        "launch-dropped, scale_add, Startup.firstBuild -p driverCache=cold -p kernel=tiny"
    })
    void workThatWasNotDoneGivesNoFigure(String fault, String kernel, String selection) throws Exception {
        jar.withFault(fault).with("FAULT_KERNEL", kernel).with("POCL_MEMORY_LIMIT", 1);
        for (String sampling : Jar.WAYS_OF_SAMPLING) {
            jar.run(selection + sampling + " --out run" + Jar.BRIEF).expect(1);

            assertThat(jar.row("run/results.csv", "status", "failed", "value", "")
                            .get("detail"))
                    .startsWith("wrong data");
            Scratch.delete(home.resolve("run"));
        }
    }

    @Test
    void allDevicesAreMeasuredInTurnAndCompared() throws Exception {
        // PoCL can offer one processor as two devices. Its first versions and its later ones name them differently.
        jar.with("POCL_DEVICES", "pthread basic cpu cpu-minimal");
        String out = jar.run("BufferRead.blocking -p host=pinned -p size=16MiB -f 2 --device all --out all" + Jar.BRIEF)
                .expect(0)
                .out();

        assertThat(home.resolve("all").toFile().list())
                .hasSizeGreaterThanOrEqualTo(3)
                .contains("comparison");
        assertThat(out).contains("Comparison").containsPattern("Read, pinned .*GB/s .*GB/s");
        assertThat(jar.csv("all/comparison/compare.csv")).isNotEmpty();
    }
}
