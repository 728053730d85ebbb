package clgauge.store;

import clgauge.common.Text;
import clgauge.model.Check;
import clgauge.model.Finding;
import clgauge.model.Observation;
import clgauge.model.Run;
import clgauge.model.Series;
import clgauge.store.format.Csv;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Reads and writes {@code checks.csv}. */
public final class CheckRecords implements RecordReader {
    private static final String FILE = "checks.csv";

    public static void write(Path folder, List<Check> rows) {
        Csv.write(
                folder.resolve(FILE),
                List.of("file", "test", "status", "detail", "seconds", "build_options", "repeat"),
                rows.stream()
                        .map(row -> Csv.row(
                                row.file(),
                                row.test(),
                                row.status(),
                                row.detail(),
                                row.seconds(),
                                row.buildOptions(),
                                row.repeat())));
    }

    public static List<Check> read(Path folder) {
        return Csv.read(folder.resolve(FILE), "file", Map.of()).stream()
                .map(row -> new Check(
                        row.text("file"),
                        row.text("test"),
                        row.constant("status", Check.Status.class),
                        row.message("detail"),
                        row.number("seconds"),
                        row.text("build_options"),
                        row.message("repeat")))
                .toList();
    }

    @Override
    public Optional<Map<Series, Observation>> observations(Path folder, Run run) {
        // Reading the rows shows whether they are damaged.
        read(folder);
        return Optional.empty();
    }

    @Override
    public List<Finding> findings(Path folder, String runName) {
        return read(folder).stream()
                .filter(check -> check.isFile() && check.status().isFinding())
                .map(check -> new Finding(
                        runName, "check " + check.file(), Text.word(check.status()) + ": " + check.detail()))
                .toList();
    }
}
