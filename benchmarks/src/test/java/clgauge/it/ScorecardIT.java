package clgauge.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import clgauge.process.Scratch;
import java.util.List;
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
        "launch-dropped, multiply_add, Compute -p type=char",
        "launch-dropped, dot_product, DotProduct",
        "launch-dropped, add_global, Atomics -p memory=global -p counter=shared",
        "launch-dropped, add_local, Atomics -p memory=local -p counter=own",
        "launch-dropped, read_misaligned, DeviceMemory.misaligned",
        "launch-spoils, read_set, CacheBandwidth -p size=4KiB",
        "launch-dropped-sometimes, chase, MemoryLatency -p size=1KiB",
        "launch-dropped, link_chain, MemoryLatency -p size=64MiB",
        "launch-dropped-sometimes, write_global, KernelWrite.global",
        "launch-spoils, write_triad, KernelWrite.triad",
        "launch-spoils, write_misaligned, KernelWrite.misaligned",
        "launch-dropped, count_right, KernelWrite.global",
        "read-flip, -, BothWays -p host=pinned -p size=1MiB",
        "write-nothing, -, BothWays -p host=pinned -p size=1MiB",
        "launch-dropped, keep_busy, Overlap -p direction=read -p size=1MiB",
        "image-read-nothing, -, ShapedRead.image -p host=pinned -p size=64KiB",
        "pitch-ignored, -, ShapedRead.rectangle -p host=pinned -p size=64KiB",
        "launch-dropped-sometimes, fill, BufferCreate -p size=4KiB",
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
    void everyFurtherFigureComesFromASoundDriverAtSizesThatAreNoPowerOfTwo() throws Exception {
        String out = jar.with("POCL_MEMORY_LIMIT", 1)
                .run(
                        "Compute Dot Atomics Kernel[W] Cache[B] MemoryLatency BothWays Overlap Shaped BufferCreate -p type=long,short,char -p size=768KiB --budget 0.1s --out run"
                                + Jar.BRIEF)
                .expect(0)
                .out();
        assertThat(jar.csv("run/results.csv")).allMatch(row -> row.get("status").equals("ok"));
        assertThat(out)
                .contains(
                        "Compute, char",
                        "Dot product, 8-bit",
                        "Atomics, local",
                        "Global memory, triad",
                        "Latency, largest set",
                        "Both ways at once",
                        "hidden",
                        "Read of a rectangle",
                        "New buffer");
        assertThat(Jar.number(jar.row("run/results.csv", "metric", "latency", "unit", "ns"), "value")
                        * Jar.number(jar.row("run/results.csv", "unit", "Mloads/s"), "value"))
                .isCloseTo(1000, within(0.01));
    }

    @Test
    void whatNeedsTwoDevicesUsesBothAndChecksEach() throws Exception {
        String cases = "AllDevices PeerCopy -p size=1MiB --budget 0.1s" + Jar.BRIEF + " --out ";
        assertThat(jar.run(cases + "alone").expect(2).out()).contains("the driver has no second device");
        jar.with("POCL_DEVICES", "pthread pthread cpu cpu");
        assertThat(jar.run(cases + "two").expect(0).out())
                .containsPattern("AllDevices.* GB/s .*\\d devices")
                .containsPattern("PeerCopy.* GB/s .*to 0:1");

        jar.withFault("other-device-reads-nothing")
                .run(cases + "unread -e Peer")
                .expect(1);
        jar.withFault("copy-nothing").run(cases + "uncopied -e All").expect(1);
        for (String run : List.of("unread", "uncopied")) {
            assertThat(jar.rows(run + "/results.csv", "status", "failed"))
                    .isNotEmpty()
                    .allMatch(row -> row.get("detail").startsWith("wrong data"));
        }
    }

    @Test
    void aRunStandsBesideTheReferencesWithNothingInRed() throws Exception {
        jar.run("BufferRead.blocking -p host=pageable -p size=64MiB -f 2 --out mine" + Jar.BRIEF)
                .expect(0);
        assertThat(jar.run("compare --reference mine --out beside").expect(0).out())
                .contains("reference-h100 wins", "reference-pocl wins")
                .containsPattern("Usable capacity +not measured +[\\d.]+ GiB");
        assertThat(jar.text("beside/report.html")).doesNotContain("class=\"bad\"", "tile bad", "clgauge references");
        // Only the references are cut down to the first run's cases.
        assertThat(jar.run("compare --reference mine", Jar.PROJECT.resolve("results/reference/h200"))
                        .expect(0)
                        .out())
                .containsPattern("Compute, float .*65,\\d+ GFLOP/s");
        jar.run("compare --reference mine --gate").refused(2, "--gate cannot go with --reference");
        jar.run("compare --reference mine/jmh.json").refused(2, "needs the folder of a run of benchmarks");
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
