package clgauge.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import clgauge.common.AtomicFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecretsIT extends JarTest {
    private static final String READ = "BufferRead.blocking -p host=pageable -p size=4KiB,8KiB";

    private void assertNoSecretIn(String folder) throws IOException {
        try (Stream<Path> files = Files.walk(home.resolve(folder))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                assertThat(new String(Files.readAllBytes(file), UTF_8))
                        .as("%s", file)
                        .doesNotContain("hunter2");
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"--budget 0.1s", "-f 1 -jvmArgsAppend -Ddb.pass=hunter2", "-f 1 -jvmArgs=-Ddb.pass=hunter2"})
    void noFileOfARunHoldsASecretEvenAfterACrash(String sampling) throws Exception {
        Jar.Outcome outcome = jar.withFault("read-crash")
                .with("FAULT_BYTES", 4096)
                .with("JAVA_TOOL_OPTIONS", "-Dhttps.proxyPassword=hunter2 -Xss2m")
                .with("CUDA_REPO_URL", "https://name:hunter2@host")
                .with("NEO_DB_PWD", "hunter2")
                .with("POCL_AFFINITY", 0)
                .run(READ
                        + " --label repo=https://me:hunter2@host/r -rf json -rff run/own.json -o run/log.txt --out run "
                        + sampling + Jar.BRIEF)
                .expect(1);

        assertNoSecretIn("run");
        assertThat(outcome.out()).doesNotContain("hunter2");
        assertThat(jar.text("run/run.json")).contains("\"NEO_DB_PWD\" : \"HIDDEN\"", "\"POCL_AFFINITY\" : \"0\"");
    }

    @Test
    void reportsDrawnFromOlderRunsHoldNone() throws Exception {
        Path stored = Jar.PROJECT.resolve("results/reference/format-1/pocl");
        for (String file : List.of("run.json", "results.csv", "samples.csv", "jmh.json")) {
            AtomicFile.write(
                    home.resolve("old").resolve(file),
                    Files.readString(stored.resolve(file))
                            .replaceFirst(
                                    "\"environment\" : \\{[^}]*", "\"environment\" : {\"NEO_DB_PWD\": \"hunter2\"")
                            .replace("\"command\" : [", "\"command\" : [\"-jvmArgs\", \"-Dpw=hunter2\",")
                            .replace("\"jvmArgs\" : [", "\"jvmArgs\" : [\"-Dpw=hunter2\",")
                            .replace(
                                    "the device has no cl_khr_fp16,0,",
                                    "Picked up _JAVA_OPTIONS: -Dpw=hunter2,0,java -jvmArgs -Dpw=hunter2"));
        }
        assertThat(jar.text("old/results.csv")).contains("-jvmArgs -Dpw=hunter2");

        assertThat(jar.run("report old").expect(0).out() + jar.text("old/report.html"))
                .doesNotContain("hunter2");
        assertThat(jar.run("compare old old/jmh.json --out out", stored)
                        .expect(0)
                        .out())
                .doesNotContain("hunter2");
        assertNoSecretIn("out");
    }

    @Test
    void aJvmThatRefusesAnOptionDoesNotQuoteItsValue() throws Exception {
        jar.run("-jvmArgs -XX:Bogus=hunter2").refused(2, "Bogus=HIDDEN");
    }
}
