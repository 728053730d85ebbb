package clgauge.harness.plan;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import clgauge.harness.declare.Suite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Keeps the catalogue in the manual true. Run it with -Dcatalogue.write=true to bring the manual up to date. */
class CatalogueTest {
    private static final Path MANUAL = Path.of("../docs/benchmarks.md");

    private static String cases(List<Map<String, List<String>>> groups) {
        return groups.stream()
                .map(group -> group.isEmpty()
                        ? "yes"
                        : group.entrySet().stream()
                                .map(param -> param.getKey() + "=" + String.join(", ", param.getValue()))
                                .collect(joining("; ")))
                .collect(joining("<br>"));
    }

    @Test
    void theManualListsEveryBenchmarkWithItsParametersAndSuites() throws IOException {
        StringBuilder table =
                new StringBuilder("| benchmark | `quick` | `standard` adds | `full` |\n| --- | --- | --- | --- |\n");
        for (Catalogue.Entry entry : Catalogue.all(List.of())) {
            List<Map<String, List<String>>> added = new ArrayList<>(entry.groups(Suite.STANDARD));
            added.removeAll(entry.groups(Suite.QUICK));
            table.append("| `" + entry.name() + "` | " + cases(entry.groups(Suite.QUICK)) + " | " + cases(added) + " | "
                    + cases(entry.groups(Suite.FULL)) + " |\n");
        }
        if (Boolean.getBoolean("catalogue.write")) {
            Files.writeString(
                    MANUAL,
                    Files.readString(MANUAL).replaceFirst("\\| benchmark \\| `quick`.*\n(\\|.*\n)*", table.toString()));
        }

        assertThat(Files.readString(MANUAL)).contains("\n\n" + table + "\n");
    }
}
