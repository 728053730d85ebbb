package clgauge.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import clgauge.common.AtomicFile;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VersusIT extends JarTest {
    private static final String READ = "versus BufferRead.blocking -p host=pageable -p size=1MiB --out out ";
    private static final String VERDICTS = "out/compare.csv";

    private Jar readsTake(int milliseconds) throws Exception {
        return jar.withFault("read-takes").with("FAULT_MILLISECONDS", milliseconds);
    }

    @Test
    void aSlowerSideIsWorseAndEachSideIsAnOrdinaryRun() throws Exception {
        Jar.Outcome outcome = readsTake(20)
                .run(READ + "--env-b FAULT_MILLISECONDS=25 --env-b=MY_TOKEN=hunter2 --gate --budget 3m")
                .expect(1);
        Map<String, String> row = jar.row(VERDICTS, "verdict", "worse", "unit", "GB/s");
        assertThat(Jar.number(row, "ratio"))
                .isCloseTo(0.8, within(0.05))
                .isBetween(Jar.number(row, "ci_low"), Jar.number(row, "ci_high"));
        assertThat(outcome.err()).contains("FAULT_MILLISECONDS", "set for B");
        assertThat(jar.rows("out/b/samples.csv", "metric", "time", "disturbed", "false"))
                .hasSameSizeAs(jar.csv("out/pairs.csv"));
        assertThat(home.resolve("out/charts")).isDirectoryContaining("glob:**/pairs-1-*.png");
        assertThat(outcome.out() + outcome.err() + jar.text("out/b/run.json") + jar.text("out/report.html"))
                .doesNotContain("hunter2");
        jar.run("compare out/b out/b/jmh.json --out itself").expect(0);
        assertThat(Jar.number(jar.row("itself/compare.csv"), "ratio")).isCloseTo(1, within(0.01));
    }

    @Test
    void aBuildThatIsTooSlowForAWarmUpDoesNotPayForLoadingTheCompiler() throws Exception {
        jar.withFault("slow-compiler")
                .run(
                        "versus ProgramBuild.build -p kernel=tiny -p driverCache=warm --threshold 0.1% --budget 45s --out out")
                .expect(0);

        assertThat(jar.rows("out/b/samples.csv", "metric", "time"))
                .hasSizeGreaterThan(1)
                .allSatisfy(row -> assertThat(Jar.number(row, "value")).isBetween(260e3, 480e3));
        assertThat(jar.rows("out/b/samples.csv", "metric", "first_in_process"))
                .isNotEmpty()
                .allSatisfy(row -> assertThat(Jar.number(row, "value")).isGreaterThan(4e6));
    }

    @Test
    void equalSidesAreTheSameAndNeverRunAtOnce() throws Exception {
        String err = readsTake(20)
                .with("FAULT_TRACE", home.resolve("calls"))
                .run(READ + "--gate --threshold 10% --budget 5m")
                .expect(0)
                .err();
        assertThat(err).contains("Nothing differs");
        assertThat(jar.row(VERDICTS)).containsEntry("verdict", "same");
        // Each turn makes the buffer once, and its process is the first word of the line.
        List<String> turns = jar.text("calls")
                .lines()
                .filter(line -> line.endsWith("buffer 1048576"))
                .map(line -> line.split(" ", 2)[0])
                .toList();
        assertThat(Set.copyOf(turns))
                .hasSizeGreaterThanOrEqualTo(2 * jar.csv("out/pairs.csv").size());
        for (int at = 0; at < turns.size(); at += 4) {
            assertThat(turns.subList(at, at + 4))
                    .containsExactly(turns.get(at), turns.get(at + 1), turns.get(at + 1), turns.get(at));
            assertThat(turns.get(at)).isNotEqualTo(turns.get(at + 1));
        }
    }

    @Test
    void anUndecidedCaseLeavesTheGateUnsettledWithTheCommandThatSettlesIt() throws Exception {
        assertThat(jar.run(READ + "--gate --budget 0.1s").expect(2).err())
                .containsPattern("both sides +java -jar benchmarks.jar versus .* --gate --budget 1m");
        assertThat(jar.row(VERDICTS)).containsEntry("verdict", "unclear");
    }

    @ParameterizedTest
    @CsvSource({"a, read-flip, Side A failed", "b, read-crash, Side B crashed"})
    void aSideThatFailsIsNamedAndTheOtherCasesGoOn(String side, String fault, String finding) throws Exception {
        Jar.Outcome outcome = jar.withFault("none")
                .with("FAULT_BYTES", 4096)
                .run("versus BufferRead.blocking -p host=pageable -p size=4KiB,8KiB --budget 1s --out out --env-" + side
                        + " FAULT=" + fault)
                .expect(1);
        assertThat(outcome.out())
                .contains(
                        finding + " in BufferRead.blocking host=pageable size=4KiB",
                        "Repeat it: env FAULT=HIDDEN java");
        assertThat(jar.row("out/" + side + "/results.csv", "params", "host=pageable;size=8KiB", "metric", "time"))
                .containsEntry("status", "ok");
    }

    @Test
    void eachSideBuildsItsOwnProgramWithItsOwnOptions() throws Exception {
        String header =
                "/*!\n[config]\nkernel_name: put\n[test]\narg_out: 0 buffer int[1] #\n!*/\nkernel void put(global int* out) { *out = V; }\n";
        AtomicFile.write(home.resolve("old.cl"), header.replace("#", "7"));
        AtomicFile.write(home.resolve("new.cl"), header.replace("#", "8"));
        String command =
                "versus BinaryLoad -p driverCache=cold --budget 1s --kernel-a old.cl --kernel-b new.cl --build-options-a=-DV=7 --out out";
        assertThat(jar.run(command).expect(2).err()).contains("side B: old.cl does not compile");
        assertThat(jar.run(command + " --build-options=-DV=8").expect(0).out())
                .contains("-DV=7", "-DV=8", "source of old.cl");
        assertThat(jar.csv(VERDICTS))
                .hasSize(3)
                .allMatch(
                        row -> !row.get("ratio").isEmpty() && !row.get("detail").contains("edited"));
    }

    @ParameterizedTest
    @CsvSource({
        "-f 2, 2, cannot take -f",
        "--env-a POCL_KERNEL_CACHE=1, 2, -p driverCache",
        "--device-b gpu, 3, side B: no device matches",
        "--env-a OCL_ICD_VENDORS=tmp, 3, side A: no OpenCL device"
    })
    void badSidesAreRefused(String words, int status, String cause) throws Exception {
        jar.run("versus KernelLaunch " + words).refused(status, cause);
        assertThat(home.resolve("results")).doesNotExist();
    }

    @Test
    void compareListsTheChecksThatNewlyFailAndNewlyPass() throws Exception {
        jar.run("check --only programs/t --out old").expect(0);
        jar.withFault("launch-dropped")
                .with("FAULT_KERNEL", "scale_add")
                .run("check --only programs/t --out new")
                .expect(1);
        jar.run("check --only programs/tables --out fewer").expect(0);
        assertThat(jar.run("compare old new --gate --out out").expect(1).out())
                .contains("new: newly failing", "built-in/programs/tiny");
        assertThat(jar.rows(VERDICTS, "verdict", "worse", "baseline", "pass", "value", "fail"))
                .isNotEmpty()
                .allMatch(row -> row.get("series").startsWith("built-in/programs/tiny"));
        assertThat(jar.run("compare new old --gate").expect(0).out()).contains("old: newly passing");
        assertThat(jar.run("compare old fewer --gate").expect(1).out()).contains("fewer: no longer run");
        jar.run("compare old", Jar.PROJECT.resolve("results/reference/pocl"))
                .refused(2, "only with others of its kind");
    }
}
