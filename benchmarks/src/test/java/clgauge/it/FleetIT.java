package clgauge.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import clgauge.common.AtomicFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Runs {@code scripts/fleet} against a stand-in for Slurm, which runs each node's job here and at once. */
class FleetIT extends JarTest {
    @BeforeEach
    void pretendToBeACluster() throws Exception {
        Map.of(
                        "scontrol",
                        "tr , '\\n' <<<\"$3\"",
                        "sinfo",
                        "",
                        "squeue",
                        "[[ $1 == --all && -z $SQUEUE_STATES && -e running ]] && rm running && echo 1; true",
                        "scancel",
                        "[[ ! -e running ]] || touch cancelled",
                        "sbatch",
                        """
            [[ " $* " == *" --mem=0 "* ]] || exit 1
            while [[ $1 != /dev/stdin ]]; do [[ $1 != --nodelist=* ]] || node=${1#*=}; shift; done
            [[ $node != slow ]] || FAULT_MILLISECONDS=40
            [[ $node == silent ]] || sh -s "${@:2}" >&2
            touch running
            echo 1""")
                .forEach((name, script) -> {
                    AtomicFile.write(home.resolve("bin").resolve(name), "#!/usr/bin/env bash\n" + script + "\n");
                    home.resolve("bin").resolve(name).toFile().setExecutable(true);
                });
        jar.withFault("read-takes")
                .with("FAULT_MILLISECONDS", 20)
                .with("JAVA_HOME", System.getProperty("java.home"))
                .with("PATH", home.resolve("bin") + ":" + System.getenv("PATH"));
    }

    private Jar.Outcome fleet(Path root, String nodes) throws Exception {
        return jar.finish(jar.startCommand(List.of((root.resolve("scripts/fleet") + "|shared|" + nodes
                        + "|BufferRead.blocking -p host=heap -p size=4KiB -f 2 -w 50ms -r 100ms -i 1 --device cpu"
                                .replace(' ', '|'))
                .split("\\|", -1))));
    }

    private String outliers() {
        return "shared/" + home.resolve("shared").toFile().list()[0] + "/comparison/outliers.csv";
    }

    @Test
    void theSlowNodeAndTheSilentOneAreNamed() throws Exception {
        assertThat(fleet(Jar.PROJECT, "a,b,c,slow,silent").expect(1).out())
                .contains("1 outlier (slow)", "silent never answered");
        Map<String, String> row = jar.row(outliers());
        assertThat(row).containsEntry("machine", "slow").containsEntry("unit", "us");
        assertThat(Jar.number(row, "value") / Jar.number(row, "median")).isCloseTo(2, within(0.3));
    }

    @Test
    void aPackagesRuntimeGoesToTheNodesAndIsRemovedAgain() throws Exception {
        Path packaged = home.resolve("package");
        for (String file : List.of("fleet", "lib.sh")) {
            AtomicFile.write(
                    packaged.resolve("scripts").resolve(file),
                    Files.readString(Jar.PROJECT.resolve("scripts").resolve(file)));
        }
        AtomicFile.write(
                packaged.resolve("runtime/bin/java"),
                "#!/bin/sh\necho \"started $0\" >&2\nexec '" + Jar.JAVA + "' \"$@\"\n");
        Stream.of("scripts/fleet", "runtime/bin/java")
                .forEach(file -> packaged.resolve(file).toFile().setExecutable(true));
        Files.createSymbolicLink(Files.createDirectory(packaged.resolve("lib")).resolve("benchmarks.jar"), Jar.FILE);

        fleet(packaged, "a").expect(0);

        String work = "shared/" + home.resolve("shared").toFile().list()[0];
        assertThat(jar.text(work + "/logs/a.submit"))
                .contains("started " + home.resolve(work).toRealPath() + "/runtime/bin/java");
        assertThat(home.resolve(work).resolve("runtime")).doesNotExist();
    }

    @Test
    void healthyNodesPassAndAreWaitedForEvenIfSqueueWouldHideThem() throws Exception {
        jar.with("SQUEUE_STATES", "PENDING");
        assertThat(fleet(Jar.PROJECT, "a,b,c").expect(0).out()).contains("no outlier");
        assertThat(jar.csv(outliers())).isEmpty();
        assertThat(home.resolve("cancelled")).doesNotExist();
    }
}
