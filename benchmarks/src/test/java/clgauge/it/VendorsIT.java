package clgauge.it;

import static org.assertj.core.api.Assertions.assertThat;

import clgauge.common.AtomicFile;
import clgauge.common.Sizes;
import clgauge.store.RunFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the jar on PoCL dressed as other makers' drivers, and on systems that differ from this one. */
class VendorsIT extends JarTest {
    private static final String READ = "BufferRead.blocking -p host=pageable -p size=16MiB --budget 0.1s";
    private static final String RESULTS = "run/results.csv";

    private Jar as(String vendor, String fault) throws Exception {
        return jar.withFault(fault).with("FAULT_VENDOR", vendor);
    }

    private String identity(String run) {
        return RunFile.read(home.resolve(run)).deviceIdentity();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "amd | radeon | Radeon RX 7900 XTX (gfx1100) | m/0000:41:00.0/AMD Accelerated Parallel Processing | 1024",
                "apu | gfx1151 | Radeon 8060S (gfx1151) | m/0000:41:00.0/AMD Accelerated Parallel Processing | 512",
                "intel | arc | Intel(R) Arc(TM) A770 Graphics | m/8680a056-0000-0000-0300-000000000000/Intel(R) OpenCL Graphics | 1024",
                "apple | gpu | Apple M2 | m/device 0/Apple | 512"
            })
    void eachProfileGetsItsNameIdentityTimesAndTarget(
            String vendor, String choice, String name, String identity, long targetMebibytes) throws Exception {
        as(vendor, "none")
                .with("POCL_MEMORY_LIMIT", 1)
                .run(READ + " --machine m --out run --device " + choice)
                .expect(0);
        assertThat(RunFile.read(home.resolve("run")).device().name()).isEqualTo(name);
        assertThat(identity("run")).isEqualTo(identity);
        assertThat(Jar.number(jar.row(RESULTS, "metric", "device_time"), "value")
                        / Jar.number(jar.row(RESULTS, "metric", "time"), "value"))
                .isBetween(0.15, 6.0);

        // These cards' memory is really the host's, so filling all of it would look like a spill.
        jar.run("stress multiple buffer do_not_force_fill do_not_execute --out stress")
                .expect(0);
        assertThat(Jar.number(jar.row("stress/stress.csv"), "target_bytes"))
                .isEqualTo((double) targetMebibytes * Sizes.MIB);
    }

    @Test
    void aCarveOutIsProvedWhole() throws Exception {
        as("apu", "carve-out").run("stress multiple buffer --out run").expect(0);
        assertThat(jar.row("run/stress.csv"))
                .containsEntry("status", "pass")
                .containsEntry("achieved_bytes", Long.toString(512 * Sizes.MIB));
    }

    @Test
    void cardsThatGiveOneAddressHaveTheirOwnHistories() throws Exception {
        as("amd", "none").with("POCL_DEVICES", "pthread basic cpu cpu-minimal");
        jar.run(READ + " --device 0:0 --out one").expect(0);
        jar.run(READ + " --device 0:1 --out two").expect(0);
        assertThat(identity("one")).isNotEqualTo(identity("two"));
    }

    @Test
    void aHistoryOfTheFirstReleaseCarriesOnThroughARenamedPlatform() throws Exception {
        as("intel", "none").run(READ + " --machine m --out nights/1").expect(0);
        String written = "8680a056-0000-0000-0300-000000000000/Intel(R) OpenCL HD Graphics";
        AtomicFile.write(
                home.resolve("nights/1/run.json"),
                jar.text("nights/1/run.json")
                        .replace("\"formatVersion\" : 2", "\"formatVersion\" : 1")
                        .replace(identity("nights/1"), written));
        jar.with("FAULT_PLATFORM", "Intel(R) OpenCL Graphics Next")
                .run(READ + " --machine m --out nights/2")
                .expect(0);
        jar.run(READ + " --machine other --out nights/3").expect(0);

        assertThat(identity("nights/1")).isEqualTo(identity("nights/2")).isNotEqualTo(identity("nights/3"));
        jar.run("history nights --out verdict").expect(0);
        assertThat(jar.csv("verdict/history.csv"))
                .hasSize(2)
                .anyMatch(row -> row.get("detail").startsWith("2 runs"));
        AtomicFile.write(home.resolve("nights/history.rules"), "retire " + written);
        assertThat(jar.run("history nights --out retired").expect(0).err()).doesNotContain("matches no");
        assertThat(jar.row("retired/history.csv").get("device")).startsWith("other/");
    }

    @ParameterizedTest
    @CsvSource({"ends-before-start, out of order", "slow-clock, does not keep the host's pace"})
    void aBadEventClockCostsOnlyTheDeviceTime(String fault, String note) throws Exception {
        jar.withFault(fault)
                .run(
                        "TypedRead KernelLaunch BufferRead.blocking -p host=pageable -p size=16MiB -p type=float --budget 0.1s --out run")
                .expect(0);
        assertThat(jar.rows(RESULTS, "metric", "time"))
                .hasSizeGreaterThan(2)
                .allMatch(row ->
                        row.get("status").equals("ok") && row.get("detail").contains(note));
        assertThat(jar.csv(RESULTS)).noneMatch(row -> row.get("metric").matches("device_time|queued_to_start"));
    }

    @Test
    void theBufferOutgrowsACacheThatTheDeviceDoesNotReport() throws Exception {
        as("apu", "hidden-cache")
                .with("FAULT_BYTES", 256 * Sizes.MIB)
                .with("POCL_MEMORY_LIMIT", 8)
                .run("DeviceMemory.global --budget 0.1s --out run")
                .expect(0);
        assertThat(jar.row(RESULTS, "metric", "throughput").get("workload")).isIn("512MiB", "1GiB");
    }

    @Test
    void theAccumulatingFormsAreTriedAndCountTheirRounds() throws Exception {
        as("amd", "none").run("Compute -p type=float --budget 0.1s --out run").expect(0);
        assertThat(jar.row(RESULTS, "metric", "throughput")).containsEntry("status", "ok");
    }

    @Test
    void coldFiguresAreMeasuredToBeColdOrSaySo() throws Exception {
        String loads = "BinaryLoad.load -p kernel=tiny -p driverCache=cold --budget 0.1s --out ";
        as("apple", "none").run(loads + "uncached").expect(0);
        assertThat(jar.row("uncached/results.csv", "metric", "time"))
                .containsEntry("status", "ok")
                .containsEntry("detail", "");
        assertThat(as("apple", "remembers-builds")
                        .run(loads + "unknown")
                        .expect(2)
                        .err())
                .contains("everything that was asked for was skipped");
        as("amd", "remembers-builds").run(loads + "known").expect(0);
        assertThat(jar.row("known/results.csv", "metric", "time").get("detail")).contains("partly warm");
    }

    @Test
    void aTestThatNeedsOpenClC3RunsWhereThatIsListed() throws Exception {
        AtomicFile.write(
                home.resolve("new.cl"),
                "/*!\n[config]\nclc_version_min: 30\nkernel_name: k\n[test]\narg_out: 0 buffer int[1] 300\n!*/\nkernel void k(global int* out) { *out = __OPENCL_C_VERSION__; }\n");
        jar.run("check new.cl --out run").expect(0);
        assertThat(jar.csv("run/checks.csv")).allMatch(row -> row.get("status").equals("pass"));
    }

    @Test
    void aFileThatCannotBeReplacedEndsNothingAndLosesNothing() throws Exception {
        jar.withFault("none")
                .with("FAULT_OPEN_FILE", "samples.csv")
                .with("LD_PRELOAD", jar.environment.get("OPENCL_LAYERS"));
        assertThat(jar.run(READ + " --out run").expect(0).err()).containsOnlyOnce("samples.csv cannot be replaced");
        jar.run("compare run run --out out").expect(0);
        assertThat(jar.row("out/compare.csv")).containsEntry("ratio", "1");
    }

    @Test
    void aDriverThatDoesNotLoadIsNamedWithTheReason() throws Exception {
        AtomicFile.write(home.resolve("vendors/a.icd"), home.resolve("libbroken.so") + "\n");
        AtomicFile.write(home.resolve("libbroken.so"), "not a library");
        jar.with("OCL_ICD_VENDORS", home.resolve("vendors")).run(READ).refused(3, "libbroken.so: file too short");
    }

    @Test
    void aSystemWithoutJoclIsNotBlamedOnTheDriver() throws Exception {
        assertThat(jar.with("JAVA_TOOL_OPTIONS", "-Dos.arch=arm")
                        .run("devices")
                        .expect(2)
                        .err())
                .contains("has no library for Linux on arm");
    }
}
