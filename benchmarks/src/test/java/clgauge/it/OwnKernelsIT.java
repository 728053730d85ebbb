package clgauge.it;

import static org.assertj.core.api.Assertions.assertThat;

import clgauge.common.AtomicFile;
import clgauge.programs.BundledPrograms;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.tools.ToolProvider;
import org.jocl.Pointer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OwnKernelsIT extends JarTest {
    private static final String PLAIN = "Meine Kerne, geprüft/a, b; ü.cl";

    /** Written by a shell, since this JVM's locale may not be able to spell the names. */
    @BeforeEach
    void writeKernels() throws Exception {
        AtomicFile.write(
                home.resolve("plain"),
                "\uFEFF#include \"inc/one.h\"\r\n// ß\r\nkernel void k(global int* out) { *out = VALUE + EXTRA; }\r\n");
        AtomicFile.write(home.resolve("tested"), BundledPrograms.text("tiny"));
        shell("d='Meine Kerne, geprüft'; mkdir -p \"$d/inc\"; mv plain '" + PLAIN
                + "'; mv tested \"$d/tested.cl\"; echo '#include \"two.h\"' >\"$d/inc/one.h\"");
        setValue(1);
    }

    private void setValue(int value) throws Exception {
        shell("echo '#define VALUE " + value + "' > 'Meine Kerne, geprüft/inc/two.h'");
    }

    private Jar.Outcome shell(String script) throws Exception {
        AtomicFile.write(
                home.resolve("script"),
                "jar() { '" + Jar.JAVA + "' '" + jar.jvmOptions.getFirst() + "' -jar '" + Jar.FILE + "' \"$@\"; }\n"
                        + script);
        return jar.finish(jar.startCommand(List.of("sh", "script")));
    }

    private Jar.Outcome cacheBuild(String more) throws Exception {
        return shell("jar cache build '" + PLAIN + "' --build-options '-D EXTRA=1' " + more);
    }

    @Test
    void ownKernelsReplaceTheBundledOnesAndAnEditIsToldFromADriverChange() throws Exception {
        String measure = "jar --kernel 'Meine Kerne, geprüft' --build-options '-D EXTRA=1'" + Jar.BRIEF;
        String out =
                shell(measure + " -f 1 -p driverCache=cold --out run").expect(0).out();

        assertThat(jar.csv("run/results.csv"))
                .extracting(row -> row.get("params"))
                .containsOnly("driverCache=cold;kernel=a, b%3B ü.cl", "driverCache=cold;kernel=tested.cl");
        assertThat(out)
                .contains("built and its kernels created; not launched", "launched and verified", "BinaryLoad.extract")
                .containsPattern("tested.cl: caching its binary saves");

        setValue(2);
        shell(measure + " -f 1 -p driverCache=cold ProgramBuild.build --out edited")
                .expect(0);
        jar.run("compare run edited --out out").expect(0);
        assertThat(jar.csv("out/compare.csv"))
                .filteredOn(row -> row.get("detail").contains("was edited"))
                .singleElement()
                .matches(row -> row.get("series").contains("ü.cl"));
    }

    @Test
    void aProgramThatDoesNotCompileIsStatusTwoWithItsLog() throws Exception {
        assertThat(shell("jar --kernel '" + PLAIN + "' --out run").expect(2).err())
                .contains("undeclared identifier 'EXTRA'")
                .doesNotContain("fork 1");
        assertThat(home.resolve("run")).doesNotExist();
        assertThat(shell("jar cache build '" + PLAIN + "'").expect(2).err())
                .contains("building source: clBuildProgram", "undeclared identifier");
        assertThat(jar.run("cache list").expect(0).out()).contains("no entries");
    }

    @Test
    void theCacheCommandBuildsListsAndClears() throws Exception {
        assertThat(cacheBuild("").expect(0).out()).startsWith("miss");
        assertThat(cacheBuild("").expect(0).out()).startsWith("hit");
        setValue(2);
        assertThat(cacheBuild("").expect(0).out()).startsWith("miss").contains("has changed");
        assertThat(jar.run("cache list").expect(0).out()).contains("user-cache/clgauge", "ü.cl", "-D EXTRA=1");
        assertThat(jar.run("cache clear").expect(0).out()).contains("Removed 1 file");

        shell("export LC_ALL=C; jar cache build '" + PLAIN + "'").refused(2, "UTF-8 locale");

        jar.withFault("binary-query-fails");
        assertThat(cacheBuild("").expect(1).err())
                .contains("saving binary: clGetProgramInfo(CL_PROGRAM_BINARY_SIZES) failed: CL_INVALID_PROGRAM");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/proc/unwritable", "shared"})
    void anUnusableFolderFallsBackToAPrivateOne(String folder) throws Exception {
        shell("mkdir -m 777 shared");

        assertThat(cacheBuild("--dir " + folder).expect(0).err())
                .contains("cannot keep the program cache in " + folder);
        assertThat(cacheBuild("--dir " + folder).expect(0).out()).startsWith("hit");
        Path used = home.resolve("tmp").toFile().listFiles(File::isDirectory)[0].toPath();
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(used)))
                .isEqualTo("rwx------");
        assertThat(home.resolve("shared")).isEmptyDirectory();
    }

    private static Path manualsExample(Path folder) throws IOException {
        String manual = Files.readString(Jar.PROJECT.resolve("docs/kernels.md"));
        Files.writeString(folder.resolve("Example.java"), manual.replaceFirst("(?s).*?```java\n(.*?)```.*", "$1"));
        Files.writeString(
                folder.resolve("square.cl"),
                "kernel void square(global int* v) { v[get_global_id(0)] *= v[get_global_id(0)]; }");
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(
                                null,
                                null,
                                null,
                                "-proc:none",
                                "-cp",
                                Jar.FILE.toString(),
                                folder.resolve("Example.java").toString()))
                .isZero();
        return folder;
    }

    /** Only the cache's own module and JOCL are on the class path. */
    private Process startExample(Jar with, String... before) throws Exception {
        String jocl = Path.of(Pointer.class
                        .getProtectionDomain()
                        .getCodeSource()
                        .getLocation()
                        .toURI())
                .toString();
        List<String> command = new ArrayList<>(List.of(before));
        command.addAll(List.of(
                Jar.JAVA,
                jar.jvmOptions.getFirst(),
                "-DuniqueLibraryNames=true",
                "-cp",
                String.join(
                        File.pathSeparator,
                        home.toString(),
                        jocl,
                        Jar.PROJECT.resolve("opencl/target/classes").toString()),
                "Example",
                home.resolve("square.cl").toString()));
        // Only our cache is under test, so each process gets a driver cache of its own.
        return with.with("XDG_CACHE_HOME", home.resolve("user-cache"))
                .with("POCL_CACHE_DIR", with.home.resolve("pocl"))
                .startCommand(command);
    }

    @Test
    void theManualsExampleRunsInEightProcessesOnOneEmptyCache() throws Exception {
        manualsExample(home);
        Map<Jar, Process> eight = new HashMap<>();
        for (int i = 0; i < 8; i++) {
            Jar one = new Jar(Files.createDirectory(home.resolve("p" + i)));
            eight.put(one, startExample(one));
        }
        for (Jar one : eight.keySet()) {
            assertThat(one.finish(eight.get(one)).expect(0).out()).contains("[1, 4, 9]");
        }

        assertThat(jar.finish(startExample(jar)).expect(0).out()).contains("loaded from the cache", "[1, 4, 9]");
        assertThat(home.resolve("user-cache/clgauge").toFile().list()).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "build_options: -D UNUSED\n"})
    void cacheBuildWarmsTheEntryThatTheManualsExampleLooksUp(String options) throws Exception {
        manualsExample(home);
        AtomicFile.write(
                home.resolve("square.cl"),
                "/*!\n[config]\nkernel_name: square\n" + options
                        + "[test]\narg_in: 0 buffer int[1] 3\narg_out: 0 buffer int[1] 9\n!*/\n"
                        + jar.text("square.cl"));
        assertThat(jar.run("cache build square.cl").expect(0).out()).contains("1 test passed");

        assertThat(jar.finish(startExample(jar)).expect(0).out()).contains("loaded from the cache", "[1, 4, 9]");
    }

    @Test
    void aWriterThatIsKilledMidwayLeavesNothingThatLoads() throws Exception {
        manualsExample(home);
        Jar doomed = new Jar(home).withFault("killed-writing");
        doomed.with("LD_PRELOAD", doomed.environment.get("OPENCL_LAYERS"));

        doomed.finish(startExample(doomed)).expect(137);
        assertThat(home.resolve("user-cache/clgauge").toFile().listFiles())
                .singleElement()
                .matches(draft -> draft.getName().endsWith(".part") && draft.length() > 0);
        assertThat(jar.finish(startExample(jar)).expect(0).out()).contains("no entry", "[1, 4, 9]");
    }
}
