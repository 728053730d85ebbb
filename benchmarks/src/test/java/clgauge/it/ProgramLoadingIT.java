package clgauge.it;

import static org.assertj.core.api.Assertions.assertThat;

import clgauge.common.AtomicFile;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every command gives the driver the same program, and the cache never answers with another. */
class ProgramLoadingIT extends JarTest {
    private static final String KERNEL = "kernel void put(global int* out) { *out = V; }\n";

    private static String header(String config) {
        return "/*!\n[config]\nkernel_name: put\n" + config + "[test]\narg_out: 0 buffer int[1] 7\n!*/\n";
    }

    private void write(String file, String text) {
        AtomicFile.write(home.resolve(file), text);
    }

    private void assertEveryCommandPasses(String file) throws Exception {
        assertThat(jar.run("check", file).expect(0).out()).contains("Tests: 1 pass");
        assertThat(jar.run("cache build", file).expect(0).out()).contains("1 test passed");
        jar.run("BinaryLoad.load -p driverCache=warm --budget 0.1s --kernel", file)
                .expect(0);
    }

    @Test
    void aVariableThatSteersTheCompilerIsAMissAndSoIsAHeaderThatItNames() throws Exception {
        write("a.cl", header("") + "#ifndef V\n#define V 7\n#endif\n" + KERNEL);
        jar.run("cache build a.cl").expect(0);

        assertThat(jar.with("POCL_EXTRA_BUILD_FLAGS", "-DV=8")
                        .run("cache build a.cl")
                        .expect(1)
                        .err())
                .contains("expected 7, found 8");
        assertThat(jar.with("POCL_EXTRA_BUILD_FLAGS", "-DV=7")
                        .run("cache build a.cl")
                        .expect(0)
                        .out())
                .startsWith("miss")
                .contains("variable POCL_EXTRA_BUILD_FLAGS");
        assertThat(jar.run("cache build a.cl").expect(0).out()).startsWith("hit");

        write("b.cl", header("") + "#include <v.h>\n" + KERNEL);
        write("elsewhere/v.h", "#define V 7\n");
        jar.with("POCL_EXTRA_BUILD_FLAGS", "-I" + home.resolve("elsewhere"))
                .run("cache build b.cl")
                .expect(0);
        write("elsewhere/v.h", "#define V 8\n");
        assertThat(jar.run("cache build b.cl").expect(1).err()).contains("expected 7, found 8");
    }

    @Test
    void clearAndListTakeExactlyTheFolderThatIsNamed() throws Exception {
        write("a.cl", KERNEL.replace("V", "7"));
        jar.run("cache build a.cl --dir shared").expect(0);
        Files.setPosixFilePermissions(home.resolve("shared"), PosixFilePermissions.fromString("rwxrwx---"));

        assertThat(jar.run("cache list --dir shared").expect(0).out()).contains("a.cl");
        assertThat(jar.run("cache clear --dir shared").expect(0).out()).contains("Removed 1 file");
        assertThat(home.resolve("shared")).isEmptyDirectory();
        jar.run("cache clear --dir sharde").refused(2, "no such file or folder");
        jar.run("cache list --dir sharde").refused(2, "no such file or folder");
        assertThat(home.resolve("sharde")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource({
        "plain/a.cl, plain/v.h, \"v.h\", ''",
        "a folder/a.cl, a folder/v.h, <v.h>, ''",
        "a.cl, a folder/v.h, <v.h>, -I \"a folder\"",
        "a.cl, inc/v.h, \"v.h\", -I \"inc\""
    })
    void everyCommandFindsTheSameHeaders(String file, String included, String spelling, String options)
            throws Exception {
        write(
                file,
                header(options.isEmpty() ? "" : "build_options: " + options + "\n") + "#include " + spelling + "\n"
                        + KERNEL);
        write(included, "#define V 7\n");

        assertEveryCommandPasses(file);
    }

    @Test
    void aHeaderThatADriverCannotReachHasItsCauseNamed() throws Exception {
        write("a folder/a.cl", "#include <v.h>\n" + KERNEL);
        write("a folder/v.h", "#include <w.h>\n");
        write("a folder/w.h", "#define V 7\n");

        assertThat(jar.run("cache build", "a folder/a.cl").expect(2).err()).contains("holds a space or a quote");
    }

    @Test
    void aKernelInAnotherEncodingKeepsItsBytes() throws Exception {
        AtomicFile.write(
                home.resolve("a.cl"),
                (header("")
                                + "// café\nconstant char TEXT[] = \"é1\";\n#define V (sizeof(TEXT) + 4 * ((uchar)TEXT[0] == 0xE9))\n"
                                + KERNEL)
                        .getBytes(Charset.forName("windows-1252")));

        assertEveryCommandPasses("a.cl");
    }

    @ParameterizedTest
    @CsvSource({"/*!, /* !", "/*!, /**", "[test], !*/ /*\\n[test]", "[config]\\nkernel_name: put\\n[test], * [Test]"})
    void aFileWithATestThatIsNotReadDoesNotPass(String right, String wrong) throws Exception {
        String text = header("").replace(right.replace("\\n", "\n"), wrong.replace("\\n", "\n"));
        write("a.cl", text + KERNEL.replace("V", "8"));

        assertThat(jar.run("check a.cl").expect(1).out())
                .contains("a.cl:")
                .containsAnyOf("would not be read", "expected 'key: value'");
        jar.run("cache build a.cl").expect(2);
    }

    @ParameterizedTest
    @CsvSource({
        "kernel_name: put, kernel_name: putt",
        "arg_out: 0, arg_out: 1",
        "arg_out: 0 buffer int[1] 7, name: none"
    })
    void aTestThatDoesNotFitItsKernelIsBadInput(String right, String wrong) throws Exception {
        write("a.cl", header("").replace(right, wrong) + KERNEL.replace("V", "7"));
        for (String command : List.of("cache build a.cl", "--kernel a.cl --out run")) {
            assertThat(jar.run(command).expect(2).err()).contains("a test does not fit its kernel", "CL_INVALID_");
        }
        assertThat(home.resolve("run")).doesNotExist();
    }
}
