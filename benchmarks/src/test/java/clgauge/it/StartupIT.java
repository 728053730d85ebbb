package clgauge.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import clgauge.common.AtomicFile;
import clgauge.process.Scratch;
import clgauge.programs.BundledPrograms;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the {@code startup} command on small sets. */
class StartupIT extends JarTest {
    private static final String RESULTS = "run/results.csv";
    private static final String ONCE = " --budget 0.1s --out run";

    private void writeSet(int programs) {
        for (int index = 0; index < programs; index++) {
            AtomicFile.write(
                    home.resolve("app/p" + index + ".cl"),
                    "#include \"common.cl\"\nkernel void k(global int* out) { *out = twice(" + index + "); }\n");
        }
        AtomicFile.write(home.resolve("app/common.cl"), "int twice(int value) { return 2 * value; }\n");
    }

    private Map<String, String> total(String start, String metric) throws IOException {
        return jar.row(RESULTS, "params", "set=app;start=" + start, "metric", metric);
    }

    private Map<String, String> program(String name, String set) throws IOException {
        return jar.row(RESULTS, "params", "kernel=" + name + ";set=" + set, "metric", "time");
    }

    @Test
    void aFolderGivesOneAnswerWhoseStepsAddUp() throws Exception {
        writeSet(3);
        String out = jar.withFault("context-takes")
                .with("FAULT_MILLISECONDS", 300)
                .run("startup app" + ONCE)
                .expect(0)
                .out();

        assertThat(out)
                .contains("Left out, as files that others include: common.cl.", "p2.cl")
                .containsPattern("binaries.* to .*\\.\n\nReport");
        for (String start : List.of("first", "cached", "binaries_first", "binaries")) {
            double steps = 0;
            for (String step : List.of("process", "platforms", "context", "compiler", "programs")) {
                steps += Jar.number(total(start, step), "value");
            }
            assertThat(Jar.number(total(start, "time"), "value")).isCloseTo(steps, within(1.0));
            assertThat(Jar.number(total(start, "context"), "value")).isGreaterThan(300_000);
        }
        assertThat(home.resolve("user-cache")).doesNotExist();
        assertThat(home.resolve("run/charts/waterfall.png")).exists();
        assertThat(jar.run("report run").expect(0).out()).endsWith(out);
    }

    @Test
    void programsThatFailOrCrashAreRowsAndTheRestAreMeasured() throws Exception {
        writeSet(2);
        AtomicFile.write(home.resolve("app/broken.cl"), "kernel void k() { nonsense; }\n");
        AtomicFile.write(
                home.resolve("app/app.clset"),
                "[broken.cl]\n[p0.cl]\nvariant <i> = -DCRASH\nvariant fine =\n[p1.cl]\n");
        String out = jar.withFault("build-crash")
                .run("startup app/app.clset" + ONCE)
                .expect(1)
                .out();

        assertThat(out).contains("undeclared identifier 'nonsense'", "'--only=p0.cl:<i>'");
        assertThat(program("broken.cl", "app.clset")).containsEntry("status", "failed");
        assertThat(program("p0.cl:<i>", "app.clset")).containsEntry("status", "crashed");
        assertThat(program("p0.cl:fine", "app.clset")).containsEntry("status", "ok");
        assertThat(jar.row(RESULTS, "params", "set=app.clset;start=binaries", "metric", "time"))
                .containsEntry("status", "ok");
        assertThat(jar.text("run/report.html")).doesNotContain("<i>");

        jar.run(
                        "--kernel app/app.clset --only broken.cl --only p1.cl --suite quick -p driverCache=cold --budget 0.1s --out cases")
                .expect(1);
        assertThat(jar.rows("cases/results.csv", "benchmark", "ProgramBuild.build", "metric", "time"))
                .extracting(row -> row.get("status"))
                .containsExactly("failed", "ok");
    }

    @Test
    void aCrashInOurOwnBuildIsBlamedOnNoProgram() throws Exception {
        writeSet(2);
        jar.withFault("second-build-crash").run("startup app" + ONCE).expect(1);
        assertThat(jar.rows(RESULTS, "status", "crashed"))
                .isNotEmpty()
                .allMatch(row -> row.get("benchmark").equals("AppStart.total"));
    }

    @ParameterizedTest
    @CsvSource({"binary-swap, binaries_first, wrong data", "binary-query-fails, binaries, CL_INVALID_PROGRAM"})
    void aBinaryThatIsNotTheProgramGivesNoFigureAndNoAdvice(String fault, String start, String cause) throws Exception {
        AtomicFile.write(home.resolve("app/tiny.cl"), BundledPrograms.text("tiny"));
        assertThat(jar.withFault(fault).run("startup app" + ONCE).expect(1).out())
                .doesNotContainIgnoringCase("save ");
        assertThat(total(start, "time"))
                .containsEntry("status", "failed")
                .extractingByKey("detail")
                .asString()
                .contains("tiny.cl", cause);
        assertThat(total("first", "time")).containsEntry("status", "ok");
    }

    @Test
    void loadsThatThereWasNoTimeForAreMarkedAsEstimates() throws Exception {
        writeSet(12);
        assertThat(jar.run("startup app" + ONCE).expect(0).out())
                .containsPattern("From binaries .* about ")
                .contains("A larger --budget measures them all");
        assertThat(Jar.number(total("binaries", "estimated_programs"), "value"))
                .isEqualTo(12 - jar.rows(RESULTS, "metric", "binaries").size())
                .isPositive();
        assertThat(Jar.number(total("binaries", "programs"), "value"))
                .isGreaterThan(jar.rows(RESULTS, "metric", "binaries").stream()
                        .mapToDouble(row -> Jar.number(row, "value"))
                        .sum());
    }

    @Test
    void compareAndHistoryFollowTheTotalAndTellAnEditOrALossFromTheDriver() throws Exception {
        writeSet(2);
        jar.run("startup app --budget 0.1s --out nights/1").expect(0);
        AtomicFile.write(home.resolve("app/p1.cl"), "kernel void k() { nonsense; }\n");
        jar.run("startup app --budget 0.1s --out nights/2").expect(1);

        jar.run("compare nights/1 nights/2 --gate --out out").expect(1);
        assertThat(jar.row("out/compare.csv", "series", "AppStart.total set=app;start=first ss threads=1")
                        .get("detail"))
                .contains("edited");
        assertThat(jar.row("out/compare.csv", "series", "AppStart.program kernel=p0.cl;set=app ss threads=1")
                        .get("ratio"))
                .isNotEmpty();
        jar.run("history nights --out verdict").expect(1);
        assertThat(jar.rows("verdict/history.csv", "status", "broken"))
                .extracting(row -> row.get("series"))
                .contains("AppStart.program kernel=p1.cl;set=app ss threads=1");
        assertThat(jar.csv("verdict/history.csv"))
                .anyMatch(row -> row.get("series").startsWith("AppStart.total"));
    }

    @Test
    void versusJudgesTheTotalAndEachProgram() throws Exception {
        writeSet(2);
        AtomicFile.write(home.resolve("new.cl"), "kernel void added() {}\n");
        jar.withFault("none")
                .run(
                        "versus --startup --kernel-a app --kernel-b app --kernel-b new.cl --env-b FAULT=build-takes --env-b FAULT_MILLISECONDS=1500 --threshold 20% --budget 8m --gate --out out")
                .expect(1);
        assertThat(jar.csv("out/compare.csv"))
                .hasSize(4)
                .allMatch(row -> row.get("verdict").equals("worse"));
        assertThat(jar.text("out/compare.md")).contains("new.cl");
    }

    @Test
    void aSetIsBuiltIntoTheCacheWithItsTimes() throws Exception {
        writeSet(3);
        AtomicFile.write(home.resolve("app/broken.cl"), "kernel void k() { nonsense; }\n");
        assertThat(jar.run("cache build app --jobs 2").expect(2).out().lines())
                .hasSize(3)
                .allMatch(line ->
                        line.matches("miss on .*: p\\d.cl in .*s and .*s to save: no entry for this program; saved"));
        AtomicFile.write(home.resolve("app/p1.cl"), jar.text("app/p0.cl"));
        Jar.Outcome again = jar.run("cache build app").expect(2);
        assertThat(again.out()).containsPattern("p1.cl in .*: the source has changed");
        assertThat(again.err()).contains("2 from the cache, 1 saved, 1 failed", "error: broken.cl");
        assertThat(jar.run("cache list --limit 1KiB").expect(0).out()).contains("no entries");
    }

    @Test
    void filesAreJoinedOrLinked() throws Exception {
        AtomicFile.write(
                home.resolve("lib/value.cl"),
                "#include <seven.h>\n#define OFFSET 0\nint value(void) { return SEVEN; }\n");
        AtomicFile.write(home.resolve("my inc/seven.h"), "#define SEVEN 7\n");
        AtomicFile.write(
                home.resolve("main.cl"),
                "/*!\n[config]\nkernel_name: k\n[test]\narg_out: 0 buffer int[1] 7\n!*/\nint value(void);\n#ifndef OFFSET\n#define OFFSET APART\n#endif\nkernel void k(global int* out) { *out = value() + OFFSET; }\n");
        AtomicFile.write(
                home.resolve("app.clset"),
                "include = my inc # for all\n[joined]\nfile = lib/value.cl\nfile = main.cl\n[linked]\nfile = lib/value.cl\nfile = main.cl\nlink = yes\nvariant right = -DAPART=0\nvariant wrong = -DAPART=1\n");
        jar.run("startup app.clset" + ONCE).expect(1);

        assertThat(jar.rows(RESULTS, "benchmark", "AppStart.program", "metric", "time"))
                .extracting(row -> row.get("status"))
                .containsExactly("ok", "ok", "failed");
        assertThat(jar.rows(RESULTS, "metric", "binaries")).hasSize(2);
        jar.run("SeparateBuild -p kernel=tiny -p driverCache=cold --budget 0.1s --out halves")
                .expect(0);
        assertThat(jar.rows("halves/results.csv", "metric", "time", "status", "ok"))
                .hasSize(2);
    }

    @Test
    void spirVIsBuiltWhereTheDeviceTakesItAndIsHeldToItsSourcesTests() throws Exception {
        String source = BundledPrograms.text("tiny");
        AtomicFile.write(home.resolve("tiny.cl"), source);
        writeModule(source);
        String command =
                "ProgramBuild.build -p driverCache=cold --kernel tiny.cl --kernel tiny.spv --budget 0.1s --out ";

        jar.withFault("no-spirv").run(command + "without").expect(0);
        assertThat(jar.row("without/results.csv", "status", "skipped").get("detail"))
                .contains("SPIR-V");
        jar.withFault("takes-spirv").run(command + "with").expect(0);
        assertThat(jar.rows("with/results.csv", "metric", "time", "status", "ok"))
                .hasSize(2);
        writeModule(source.replace("* factor", "+ factor"));
        assertThat(jar.run("startup tiny.spv" + ONCE).expect(1).out()).contains("tiny.spv: failed: wrong data");
        AtomicFile.write(home.resolve("tiny.spv"), source);
        jar.run("startup tiny.spv").refused(2, "not a binary module of SPIR-V");
    }

    private void writeModule(String source) {
        byte[] text = (source + " ".repeat(4 - source.length() % 4)).getBytes(UTF_8);
        AtomicFile.write(
                home.resolve("tiny.spv"),
                ByteBuffer.allocate(20 + text.length)
                        .putInt(0x03022307)
                        .put(20, text)
                        .array());
    }

    @Test
    void eachSampleOfTheStartupBenchmarksIsAProcessThatThenServesARound() throws Exception {
        jar.withFault("context-takes").with("FAULT_MILLISECONDS", 300).with("FAULT_TRACE", home.resolve("calls"));
        for (String sampling : List.of(" -f 2", " --precision 90% --budget 25s")) {
            jar.run("Startup KernelLaunch -p driverCache=warm -i 3 -wi 2 -r 10ms -w 10ms --out run" + sampling)
                    .expect(0);

            assertThat(jar.rows("run/samples.csv", "benchmark", "Startup.context", "metric", "time"))
                    .hasSizeGreaterThan(1)
                    .allMatch(row -> Jar.number(row, "value") > 300_000);
            assertThat(jar.rows(RESULTS, "mode", "ss", "metric", "time", "status", "ok"))
                    .hasSize(4);
            assertThat(jar.text("calls").lines().filter(line -> line.endsWith("context")))
                    .doesNotHaveDuplicates();
            Scratch.delete(home.resolve("run"));
        }
    }
}
