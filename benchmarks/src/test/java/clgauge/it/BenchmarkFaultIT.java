package clgauge.it;

import static org.assertj.core.api.Assertions.assertThat;

import clgauge.opencl.Context;
import clgauge.opencl.HostMemory;
import clgauge.opencl.Platforms;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Each check is shown to fail, with a faulty driver beneath the real jar. */
@ParameterizedClass
@MethodSource("waysOfSampling")
class BenchmarkFaultIT extends JarTest {
    @Parameter
    String sampling;

    static List<String> waysOfSampling() {
        return Jar.WAYS_OF_SAMPLING;
    }

    private String twoSizes() {
        return "BufferRead.blocking -p host=pageable -p size=4KiB,8KiB --out run" + sampling + Jar.BRIEF;
    }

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
                .run(twoSizes() + " --timeout 10")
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
                .run("BufferRead.blocking -p host=pageable -p size=4KiB -r 1s --out run" + sampling)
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
        "read-flip, ProgramBuild.build -p kernel=tiny -p driverCache=warm, driverCache=warm;kernel=tiny, 'argument 2, index 4: expected 39'",
        "binary-swap, BinaryLoad.load -p kernel=tiny -p driverCache=cold, driverCache=cold;kernel=tiny, 'index 0: expected 21'",
        "binary-swap, CachedBuild.hit -p kernel=tiny -p driverCache=cold, driverCache=cold;kernel=tiny, 'index 0: expected 21'",
        "binary-swap, BinaryLoad.extract -p kernel=tiny -p driverCache=warm, driverCache=warm;kernel=tiny, 'index 0: expected 21'"
    })
    void everyFamilyChecksItsData(String fault, String selection, String params, String detail) throws Exception {
        jar.withFault(fault)
                .run(selection + sampling + " --out run" + Jar.BRIEF)
                .expect(1);

        assertBadCase(params, "failed", detail);
        // The same command on a sound driver shows that it was the fault which failed it.
        jar.withFault("none")
                .run(selection + sampling + " --out sound" + Jar.BRIEF)
                .expect(0);
        assertThat(jar.row("sound/results.csv", "params", params, "metric", "time"))
                .containsEntry("status", "ok");
    }

    @Test
    void aLaterBadSampleTakesBackTheEarlierFiguresAndItsCommandRepeatsIt() throws Exception {
        jar.withFault("read-flip")
                .with("FAULT_ARMED", home.resolve("armed"))
                .run("BufferRead.blocking -p host=heap -p size=4KiB --out run"
                        + (sampling.contains("-f") ? " -f 3" : "") + Jar.BRIEF)
                .expect(1);

        assertBadCase("host=heap;size=4KiB", "failed", "wrong data");
        assertThat(jar.text("run/jmh.json") + jar.text("run/BufferRead.hlog")).doesNotContain("4KiB");
        String repeat = jar.row("run/results.csv").get("repeat").replaceFirst("java", Jar.JAVA);
        assertThat(jar.finish(jar.startCommand(List.of("sh", "-c", repeat)))
                        .expect(1)
                        .err())
                .contains(sampling.contains("-f") ? "[1/3]" : "round 1", "size=4KiB: failed");
    }

    @Test
    void aDriverCannotTakeTheJvmsSignalHandlerAway() throws Exception {
        jar.withFault("steal-signals").run(twoSizes()).expect(0);

        assertThat(jar.rows("run/results.csv", "metric", "time", "status", "ok"))
                .hasSize(2);
        // A JVM that was started without our care does die of this fault.
        assertThat(jar.finish(jar.startCommand(List.of(
                                Jar.JAVA,
                                jar.jvmOptions.getFirst(),
                                "-cp",
                                System.getProperty("java.class.path"),
                                UnguardedRead.class.getName())))
                        .status())
                .isEqualTo(128 + 11);
    }

    static final class UnguardedRead {
        private UnguardedRead() {}

        public static void main(String[] args) {
            Context context = new Context(Platforms.devices(0).getFirst());
            context.queue().read(context.buffer(4), 0, HostMemory.pageable(4));
        }
    }

    @Test
    void madeUpTimestampsGiveNoDeviceTime() throws Exception {
        jar.withFault("frozen-clock").run(twoSizes()).expect(0);

        assertThat(jar.rows("run/results.csv", "metric", "device_time")).isEmpty();
        assertThat(jar.rows("run/results.csv", "metric", "time", "status", "ok"))
                .hasSize(2);
        assertThat(jar.text("run/results.csv")).contains("the event clock stands still");
    }
}
