package clgauge.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.ObjectMapper;

class UsageIT extends JarTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            --device nosuchcard           | 3 | no device matches 'nosuchcard'
            --device gpu                  | 3 | no device matches 'gpu'
            --device 0:7                  | 3 | no device matches '0:7'
            NoSuchBenchmark               | 2 | no benchmark matches 'NoSuchBenchmark'
            Buffer(                       | 2 | is not a regular expression
            -p sise=4KiB                  | 2 | parameter 'sise'
            -p size=4MB                   | 2 | '4MB' is not a size
            -p host=floppy                | 2 | choose from pageable, pinned, heap
            TypedRead -p size=4KiB        | 2 | parameter 'size'
            --suite huge                  | 2 | --suite
            --frobnicate                  | 2 | frobnicate
            -f many                       | 2 | many
            -prof nosuch                  | 2 | no profiler 'nosuch'
            -bm average                   | 2 | average
            -rf yaml                      | 2 | 'YAML' is not a
            compare a.json                | 2 | at least two
            history tmp --threshold 0.03  | 2 | add the % sign
            -jvmArgs -Xnonsense           | 2 | -Xnonsense
            --budget 90                   | 2 | is not a duration
            --precision 0%                | 2 | must be above 0%
            --precision fine              | 2 | 'fine' is not a percentage
            --budget 9s -f 2              | 2 | cannot go with -f
            -bs 10                        | 2 | need -bm ss
            --timeout 0                   | 2 | --timeout
            --label nokey                 | 2 | KEY=VALUE
            -rff no/such/folder.json      | 2 | cannot write
            --out /proc/clgauge           | 2 | cannot write to /proc/clgauge
            --out tmp/..                  | 2 | never overwrites
            --device cpu devices          | 2 | put 'devices' first
            report tmp                    | 2 | not a run's folder
            """)
    void badInputIsRefusedInOneLineBeforeAnyMeasuring(String arguments, int status, String cause) throws Exception {
        jar.run(arguments).refused(status, cause);

        assertThat(home.resolve("results")).doesNotExist();
    }

    @Test
    void noDriverIsStatusThree() throws Exception {
        jar.with("OCL_ICD_VENDORS", Files.createDirectory(home.resolve("no-drivers")));

        jar.run("--suite quick").refused(3, "no OpenCL device");
        jar.run("devices").refused(3, "no OpenCL device");
    }

    @Test
    void devicesListsLimitsAndSurvivesAPlatformThatCrashes() throws Exception {
        assertThat(jar.run("devices").expect(0).out())
                .contains("Portable Computing Language", "the default", "largest buffer");
        assertThat(new ObjectMapper()
                        .readTree(jar.run("devices --json").expect(0).out())
                        .at("/platforms/0/devices/0/limits/globalMemory")
                        .asLong())
                .isPositive();

        Jar.Outcome broken = jar.withFault("platform-crash")
                .with("FAULT_ARMED", home.resolve("armed"))
                .run("devices")
                .expect(3);
        assertThat(broken.out()).contains("Portable Computing Language", "broken: the process died");
    }

    @Test
    void listsAndHelpNeedNoDevice() throws Exception {
        jar.with("OCL_ICD_VENDORS", Files.createDirectory(home.resolve("no-drivers")));

        assertThat(jar.run("--out cache --dry-run").expect(0).out()).contains("KernelLaunch.roundTrip");
        assertThat(jar.run("-l").expect(0).out()).contains("clgauge.bench.BinaryLoad.extract");
        assertThat(jar.run("-lp nonBlocking").expect(0).out()).contains("param \"host\" = {pageable, pinned}");
        assertThat(jar.run("--help").expect(0).out()).contains("--suite", "devices");
        assertThat(jar.run("-h").expect(0).out()).contains("--suite", "-jvmArgs");
    }
}
