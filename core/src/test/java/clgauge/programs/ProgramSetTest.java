package clgauge.programs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import clgauge.common.AtomicFile;
import clgauge.common.UserError;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProgramSetTest {
    private static final String KERNEL = "kernel void k(global int* out) {}\n";

    @TempDir
    Path root;

    private Path write(String name, String text) {
        AtomicFile.write(root.resolve(name), text);
        return root.resolve(name);
    }

    private static List<String> described(Path path) {
        return ProgramSet.read(List.of(path), "-w").programs().stream()
                .map(program -> program.name() + " " + program.options())
                .toList();
    }

    @Test
    void fragmentsAreWhatOthersIncludeAndWhatHoldsNoKernel() {
        write("plain.cl", "#include \"lib/shared.cl\"\n" + KERNEL);
        write("lib/shared.cl", KERNEL);
        write("other/shared.cl", KERNEL);
        write("talks.cl", "// a kernel would go here\n#ifdef kernel\n#endif\nconstant char* s = \"kernel\";\n");
        write("vendor.h", "#define ENTRY __kernel\n#define MAKE(name) ENTRY void name() {}\n");
        write("by_macro.cl", "#define PART TEXT(WHERE/part.cl)\n#include PART\nMAKE(k)\n");
        write("part.cl", KERNEL);
        write("instance.cl", "#define T float\n#include <template.cl>\n");
        write("lib/template.cl", KERNEL);

        ProgramSet set = ProgramSet.read(List.of(root), "");

        assertThat(set.programs())
                .extracting(SourceProgram::name)
                .containsExactly("by_macro.cl", "instance.cl", "shared.cl", "plain.cl");
        assertThat(set.notes())
                .containsExactly(
                        "Left out, as files that others include: lib/shared.cl, lib/template.cl, part.cl. If one is a program too, name it beside its folder.",
                        "Left out, as files that hold no kernel: talks.cl.");
        assertThat(described(root.resolve("part.cl"))).containsExactly("part.cl -w");
    }

    @Test
    void aManifestReadsTheSameHoweverItWasSaved() {
        write("my kernels/a.cl", KERNEL);
        write("b.cl", KERNEL);
        String clean =
                "options = -DALL\n[b.cl]\n[a]\nfile = my kernels/a.cl\noptions = -DA=1\nvariant x = -DN=1\nvariant y = -DN=2\n";
        String messy =
                "\uFEFF# mine\r\n  OPTIONS=-DALL\r\n\r\n[ b.cl ]\r\n; next\r\n[a]\r\nFile = \"my kernels\\a.cl\"\r\noptions\t= -DA=1 \r\nVariant x=-DN=1\r\nvariant  y = -DN=2";

        assertThat(described(write("clean.clset", clean)))
                .containsExactly("b.cl -DALL -w", "a:x -DALL -DA=1 -DN=1 -w", "a:y -DALL -DA=1 -DN=2 -w")
                .isEqualTo(described(write("MESSY.CLSET", messy)));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "[a.cl]/opitons = -w | line 2: 'opitons' is not a key",
                "#/[a.cl]//[gone.cl] | line 4: there is no file",
                "[x]/file = a.cl a.cl | line 2: there is no file",
                "include = gone/[a.cl] | line 1: there is no folder",
                "file = a.cl | line 1: file belongs to one program",
                "[a.cl]/[a.cl] | line 2: 'a.cl' was begun on line 1",
                "[a.cl]/variant = -DX=1 | line 2: write variant NAME",
                "[a.cl]/variant v = -DX/variant v = -DY | line 3: this program has a variant 'v'",
                "[a.cl]/link = maybe | line 2: link is yes or no",
                "[a.cl | line 1: write [name]",
                "options = -w | lists no program"
            })
    void aBadManifestNamesItsLine(String lines, String message) {
        write("a.cl", KERNEL);
        assertThatThrownBy(() -> described(write("bad.clset", lines.replace('/', '\n'))))
                .isInstanceOf(UserError.class)
                .hasMessageContaining(message);
    }

    @Test
    void aDamagedManifestIsReadOrRefusedByName() {
        write("a.cl", KERNEL);
        String sound =
                "options = -w\ninclude = .\n[p]\nfile = a.cl\nfile = a.cl\nlink = yes\nvariant v = -DX\n[a.cl]\n";
        Random random = new Random(1);
        for (int trial = 0; trial < 300; trial++) {
            StringBuilder text = new StringBuilder(sound);
            random.ints(3, 0, sound.length())
                    .forEach(at -> text.setCharAt(at, "[]=\n \"#\\a".charAt(random.nextInt(9))));
            Throwable thrown = catchThrowable(() ->
                    assertThat(described(write("any.clset", text.toString()))).isNotEmpty());
            if (thrown != null) {
                assertThat(thrown).isInstanceOf(UserError.class).hasMessageContaining("any.clset");
            }
        }
    }

    @Test
    void aHashFollowsEveryFileAndNotTheFolderThatHoldsThem() {
        Map<String, String> hashes = new HashMap<>();
        for (String copy : List.of("one", "moved", "header", "unit")) {
            write(copy + "/inc/v.h", copy.equals("header") ? "#define V 2\n" : "#define V 1\n");
            write(copy + "/unit.cl", copy.equals("unit") ? "int g();" : "int f();");
            write(copy + "/a.cl", "#define WHICH <v.h>\n#include WHICH\n" + KERNEL);
            Path manifest = write(copy + "/app.clset", "include = inc\n[p]\nfile = unit.cl\nfile = a.cl\nlink = yes\n");
            hashes.put(
                    copy,
                    ProgramSet.read(List.of(manifest), "").programs().getFirst().fingerprint());
        }
        assertThat(hashes.get("one")).isEqualTo(hashes.get("moved")).isNotIn(hashes.get("header"), hashes.get("unit"));
    }

    @Test
    void eachBuildInADumpIsAProgram() {
        write("CLI_0000_0000AAAA_source.cl", KERNEL);
        write("CLI_0000_0000AAAA_0000_11111111_options.txt", "-DA=1");
        write("CLI_0000_0000AAAA_0001_22222222_options.txt", "-DA=2");
        write("CLI_0001_0000BBBB_source.cl", KERNEL);
        write("CLI_0002_0000CCCC_source.cl", KERNEL);
        write("CLI_0002_0000CCCC_0000_33333333_compile_options.txt", "-DC");
        for (String object : List.of("0005_00000005", "0006_00000006")) {
            write("CLI_" + object + "_source.cl", KERNEL);
            write("CLI_" + object + "_0000_33333333_compile_options.txt", "-DC");
        }
        write("CLI_0004_0000DDDD_source.cl", "#define HEADER 1\n");
        write("CLI_0000EEEE_source.cl", KERNEL);
        write("CLI_0000EEEE_0000_44444444_options.txt", "-DE");
        write("Modified/CLI_0001_0000BBBB_source.cl", KERNEL);

        assertThat(described(root))
                .containsExactlyInAnyOrder(
                        "0000_0000AAAA:11111111 -DA=1 -w",
                        "0000_0000AAAA:22222222 -DA=2 -w",
                        "0001_0000BBBB -w",
                        "0000EEEE -DE -w",
                        "0002_0000CCCC -DC -w",
                        "0006_00000006 -DC -w");
        assertThat(ProgramSet.read(List.of(root), "").leftOut())
                .extracting(ProgramSet.LeftOut::reason)
                .containsExactly(ProgramSet.Reason.NO_KERNEL);
        assertThat(ProgramSet.read(List.of(root), "").programs())
                .extracting(SourceProgram::form)
                .contains(
                        new ProgramForm.Linked(List.of()),
                        new ProgramForm.Linked(List.of(
                                root.resolve("CLI_0005_00000005_source.cl").toString())));
    }
}
