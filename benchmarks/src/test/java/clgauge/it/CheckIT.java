package clgauge.it;

import static org.assertj.core.api.Assertions.assertThat;

import clgauge.common.AtomicFile;
import clgauge.programs.BundledPrograms;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckIT extends JarTest {
    private static final String CHECKS = "run/checks.csv";
    private static final String THREE_TESTS = """
            /*!
            [config]
            global_size: 2 0 0
            [test]
            name: first
            kernel_name: good
            arg_out: 0 buffer int[2] 7 8
            [test]
            name: second
            kernel_name: evil
            arg_out: 0 buffer int[2] 7 8
            [test]
            name: third <&>
            kernel_name: good
            arg_out: 0 buffer int[2] 7 8
            !*/
            // Grüße
            kernel void good(global int* out) { out[get_global_id(0)] = 7 + get_global_id(0); }
            kernel void evil(global int* out) { out[get_global_id(0)] = 7 + get_global_id(0); }
            """;

    private void write(String file, String text) {
        AtomicFile.write(home.resolve("t").resolve(file), text);
    }

    private Map<String, String> file(String name, String status) throws IOException {
        return jar.row(CHECKS, "file", "t/" + name, "test", "", "status", status);
    }

    @Test
    void theBuiltInChecksPass() throws Exception {
        assertThat(jar.run("check --out run").expect(0).out())
                .contains("Platform: Portable", "OpenCL C", "build options: -cl-std=");

        assertThat(jar.csv(CHECKS)).allMatch(row -> row.get("status").equals("pass"));
        assertThat(jar.csv(CHECKS))
                .filteredOn(row -> row.get("test").startsWith("width"))
                .hasSize(51);
        assertThat(jar.csv(CHECKS))
                .extracting(row -> row.get("test"))
                .contains("a loaded program's binary loads again", "constant arrays of structs");
    }

    @ParameterizedTest
    @CsvSource({
        "binary-swap, binaries/tiny, 'index 0: expected 21'",
        "binary-empty, binaries/tiny, gave 0",
        "ends-before-start, types/struct, out of order",
        "read-flip, types/struct, 'element 8192'",
        "read-flip, programs/tables, argument 2"
    })
    void theBuiltInChecksCanFail(String fault, String only, String detail) throws Exception {
        jar.withFault(fault).run("check --out run --only", only).expect(1);

        assertThat(jar.row(CHECKS, "test", "", "status", "fail").get("detail")).contains(detail);
    }

    @Test
    void aSpirVModuleIsBadInputAndNoFinding() throws Exception {
        write("a.spv", "any");
        jar.run("check t/a.spv").refused(2, "check takes only OpenCL C");
    }

    @Test
    void everyKindOfFileGetsItsVerdictAndNoneStopsTheOthers() throws Exception {
        write("windows.cl", "\uFEFF" + THREE_TESTS.replace("\n", "\r\n").replace(": ", ":\t"));
        write("wrong.cl", THREE_TESTS.replaceFirst("7 8", "7 9"));
        write("expected.cl", THREE_TESTS.replace("7 8", "7 9").replace("[config]", "[config]\nexpect_test_fail: true"));
        write("unexpected.cl", THREE_TESTS.replace("[config]", "[config]\nexpect_test_fail: true"));
        write("absurd.cl", THREE_TESTS.replaceFirst("int\\[2] 7 8", "int[4000000000] repeat 1"));
        write("needs.cl", THREE_TESTS.replace("[config]", "[config]\nrequire_device_extensions: cl_no_such"));
        write("huge-group.cl", THREE_TESTS.replace("[config]", "[config]\nlocal_size: 99999999 1 1"));
        write("no-kernel.cl", THREE_TESTS.replace("name: evil", "name: absent"));
        write("broken.cl", "kernel void k() { nonsense; }");
        write("must-not-build.cl", "/*!\n[config]\nexpect_build_fail: true\n!*/ nonsense");
        write("deep/images.program_test", """
                [config]
                need_image_support: true
                build_options: -D SCALE=2
                [test]
                kernel_name: scale
                arg_in: 0 image float4 1 2 3 inf image_type 2d image_width 1 image_height 1 image_channel_order RGBA image_channel_data_type FLOAT
                arg_in: 1 sampler normalized_coords 0 addressing_mode NONE filter_mode NEAREST
                arg_in: 2 buffer int[1] NULL
                arg_in: 3 int4 NULL
                arg_out: 4 image float4 2.05 4 6 inf image_type 2d image_width 1 image_height 1 image_channel_order RGBA image_channel_data_type FLOAT tolerance 0.1
                [program source]
                kernel void scale(read_only image2d_t in, sampler_t how, global int* none, local int* room, write_only image2d_t out) {
                    room[0] = none ? 0 : SCALE;
                    write_imagef(out, (int2)0, read_imagef(in, how, (int2)0) * (float)room[0]);
                }
                """);
        jar.run("check t --via-binary --out run").expect(1);

        for (String passing : List.of("windows.cl", "expected.cl", "must-not-build.cl", "deep/images.program_test")) {
            file(passing, "pass");
        }
        assertThat(file("wrong.cl", "fail").get("detail")).contains("argument 0, index 1: expected 9, found 8");
        assertThat(file("unexpected.cl", "fail").get("detail")).contains("expects to be wrong");
        assertThat(file("absurd.cl", "fail").get("detail")).contains("absurd.cl:7: ", "256MiB");
        assertThat(file("needs.cl", "skip").get("detail")).contains("cl_no_such");
        assertThat(file("huge-group.cl", "skip").get("detail")).contains("local_size");
        assertThat(file("no-kernel.cl", "fail").get("detail"))
                .contains("clCreateKernel(absent) failed: CL_INVALID_KERNEL_NAME");
        assertThat(file("broken.cl", "fail").get("detail")).contains("undeclared identifier 'nonsense'");
        assertThat(jar.rows(CHECKS, "file", "t/no-kernel.cl", "status", "pass")).hasSize(2);
        assertThat(jar.text("run/junit.xml")).contains("third &lt;&amp;&gt;");
        assertThat(jar.run("report run").expect(0).out()).contains("Files: 5 fail, 4 pass, 2 skip");
    }

    @ParameterizedTest
    @CsvSource({"launch-crash, crash", "launch-hang, timeout", "launch-dropped, fail"})
    void aTestThatBreaksTheDriverCostsThatTestAlone(String fault, String status) throws Exception {
        write("a.cl", THREE_TESTS);
        write("b.cl", THREE_TESTS.replace("evil", "kind"));
        jar.withFault(fault)
                .with("FAULT_KERNEL", "evil")
                .run("check t --jobs 1 --timeout 8 --out run")
                .expect(1);

        assertThat(jar.csv(CHECKS))
                .extracting(row -> row.get("status"))
                .containsExactly(status, "pass", status, "pass", "pass", "pass", "pass", "pass");
    }

    @Test
    void anExpectedInfinityIsCheckedUnlessAskedOtherwise() throws Exception {
        write("a.cl", THREE_TESTS.replaceFirst("int\\[2] 7 8", "float[2] inf nan"));

        assertThat(jar.run("check t").expect(1).out()).contains("expected Infinity");
        jar.run("check t --like-piglit").expect(0);
    }

    @Test
    void aCrashThatDoesNotRepeatIsRecordedEvenForAFileWithoutTests() throws Exception {
        write("a.cl", THREE_TESTS);
        write("b.cl", "kernel void k() {}");
        jar.withFault("second-build-crash").run("check t --jobs 1 --out run").expect(0);

        assertThat(file("b.cl", "pass").get("detail")).contains("after a crash", "signal 9");
    }

    @Test
    void viaBinaryRequiresTheSameVerdict() throws Exception {
        write("tiny.cl", BundledPrograms.text("tiny"));
        jar.withFault("binary-swap").run("check t").expect(0);

        assertThat(jar.run("check t --via-binary").expect(1).out())
                .contains("passes from source, but not from the binary");
        jar.run("check nowhere").refused(2, "no such file");
        jar.run("check --jobs 0").refused(2, "--jobs");
    }
}
