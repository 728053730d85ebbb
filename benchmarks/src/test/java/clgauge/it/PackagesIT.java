package clgauge.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import clgauge.common.AtomicFile;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Builds the packages from a copy of the sources, and uses them as someone without the checkout would. */
class PackagesIT extends JarTest {
    private static final String READ = "BufferRead.blocking -p host=heap -p size=4KiB,1MiB --budget 0.1s --device cpu";

    @TempDir
    static Path workshop;

    /** Runs Bash, with a Maven repository that holds everything of the user's but clgauge itself. */
    private static Jar.Outcome shell(Jar in, String script) throws Exception {
        return in.with("JAVA_HOME", System.getProperty("java.home"))
                .with("WORKSHOP", workshop)
                .with("MAVEN_OPTS", "-Dmaven.repo.local=" + workshop.resolve("repository"))
                .finish(in.startCommand(List.of("bash", "-euo", "pipefail", "-c", script)));
    }

    @BeforeAll
    static void buildPackages() throws Exception {
        shell(new Jar(workshop).with("PROJECT", Jar.PROJECT).with("USUAL", System.getProperty("localRepository")), """
    mkdir repository source
    find "$USUAL" -mindepth 1 -maxdepth 1 ! -name clgauge -exec ln -s {} repository ';'
    tar -C "$PROJECT" --exclude=target -c pom.xml .mvn opencl core stress benchmarks dist scripts docs results/reference README.md CHANGELOG.md | tar -C source -x
    source/scripts/package""")
                .expect(0);
    }

    @Test
    void thePlainPackageRunsThroughALinkAndHasItsManualAndCompletion() throws Exception {
        assertThat(shell(jar, """
    mkdir 'my tools' bin && tar -C 'my tools' -xf "$WORKSHOP"/source/dist/target/*-plain.tar.gz
    ln -s "$PWD/my tools"/*/bin/clgauge bin/
    PATH=$PWD/bin:$PATH
    clgauge %s --out run
    cat 'my tools'/*/share/man/man1/clgauge-stress.1
    set +eu
    source 'my tools'/*/share/bash-completion/completions/clgauge
    COMP_WORDS=(clgauge report --format pro) COMP_CWORD=3 COMP_LINE='clgauge report --format pro'
    _complete_clgauge 2>/dev/null
    echo "completed ${COMPREPLY[*]}"
    """.formatted(READ)).expect(0).out())
                .contains("GB/s", ".TH \"CLGAUGE\\-STRESS\"", "duration", "completed prometheus");
    }

    @Test
    void thePackageWithARuntimeNeedsNoJavaAndItsRepeatCommandsNeedNone() throws Exception {
        String out = shell(jar.withFault("none"), """
    tar -xf "$WORKSHOP"/source/dist/target/*-with-runtime.tar.gz
    mkdir bin && ln -s "$(command -v bash)" "$(command -v dirname)" "$(command -v readlink)" "$(command -v ld)" "$PWD"/*/bin/clgauge bin/
    unset JAVA_HOME
    PATH=$PWD/bin
    clgauge %1$s --out run
    clgauge compare --reference run --out beside
    FAULT=read-flip clgauge %1$s --out wrong || echo "status $?"
    """.formatted(READ)).expect(0).out();

        assertThat(out).contains("GB/s", "reference-h100", "Repeat it: clgauge ", "status 1");
        assertThat(home.resolve("run/charts/bufferread-throughput.png")).isNotEmptyFile();
    }

    @Test
    void aSecondBuildElsewhereGivesTheSameBytes() throws Exception {
        shell(jar, """
    tar -C "$WORKSHOP" --exclude=target -c source | tar -xm
    TZ=Asia/Tokyo source/scripts/package
    for archive in source/dist/target/*.tar.gz; do cmp "$archive" "$WORKSHOP/$archive"; done""").expect(0);
    }

    @Test
    void theJarNamesEveryLibraryInItAndHoldsTheNoticesThatItPointsTo() throws Exception {
        try (ZipFile packed = new ZipFile(Jar.FILE.toFile())) {
            String index = new String(
                    packed.getInputStream(packed.getEntry("META-INF/notices/README.md"))
                            .readAllBytes(),
                    UTF_8);
            List<String> names = packed.stream().map(ZipEntry::getName).toList();
            // The build makes this folder for each library, even for one that has no notice.
            assertThat(new File("target/classes/META-INF/notices")
                            .list((folder, name) ->
                                    !Set.of("README.md", "in-sources").contains(name)))
                    .hasSizeGreaterThan(11)
                    .allMatch(library -> index.contains("`" + library + "`"));
            assertThat(Pattern.compile("`([^` ]*/[^` ]*)`")
                            .matcher(index)
                            .results()
                            .map(path -> path.group(1))
                            .filter(path -> !path.equals("META-INF/notices")))
                    .isNotEmpty()
                    .allMatch(path ->
                            names.contains(path.startsWith("/") ? path.substring(1) : "META-INF/notices/" + path));
        }
    }

    @Test
    void aSeparateMavenProjectBuildsAndRunsAgainstTheCacheLibraryAsTheManualSays() throws Exception {
        String manual = Files.readString(Jar.PROJECT.resolve("docs/kernels.md"));
        AtomicFile.write(
                home.resolve("src/main/java/Example.java"), manual.replaceFirst("(?s).*?```java\n(.*?)```.*", "$1"));
        AtomicFile.write(
                home.resolve("square.cl"),
                "kernel void square(global int* v) { v[get_global_id(0)] *= v[get_global_id(0)]; }");
        AtomicFile.write(
                home.resolve("pom.xml"), """
    <project>
      <modelVersion>4.0.0</modelVersion><groupId>user</groupId><artifactId>app</artifactId><version>1</version>
      <properties><maven.compiler.release>25</maven.compiler.release></properties>
      <dependencies>%s</dependencies>
    </project>""".formatted(manual.replaceFirst("(?s).*?```xml\n(.*?)```.*", "$1")));

        assertThat(shell(jar, """
    (cd "$WORKSHOP/source" && %s -B -q)
    ls "$WORKSHOP"/repository/clgauge/clgauge-opencl/*
    mvn -B -q org.apache.maven.plugins:maven-compiler-plugin:3.16.0:compile org.apache.maven.plugins:maven-dependency-plugin:3.11.0:copy-dependencies
    echo libraries: $(ls target/dependency)
    "$JAVA_HOME/bin/java" -cp 'target/classes:target/dependency/*' Example square.cl
    """.formatted(manual.replaceFirst("(?s).*?(mvn -Pdist[^`\n]*).*", "$1")))
                        .expect(0)
                        .out())
                .contains("-sources.jar", "-javadoc.jar", "[1, 4, 9]")
                .containsPattern("libraries: clgauge-opencl-\\S+ jocl-\\S+\n");
    }
}
