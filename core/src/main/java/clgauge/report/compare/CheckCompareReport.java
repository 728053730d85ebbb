package clgauge.report.compare;

import clgauge.analysis.compare.CheckComparison;
import clgauge.analysis.compare.Comparison;
import clgauge.common.Text;
import clgauge.model.Check;
import clgauge.model.RunSummary;
import clgauge.report.page.Page;
import clgauge.report.page.Table;
import clgauge.store.format.Csv;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Lists what newly fails and newly passes between runs of correctness tests. {@code runs} begins with the baseline. */
public record CheckCompareReport(List<RunSummary> runs, List<CheckComparison> comparisons) {
    private static final Map<Comparison.Verdict, String> HEADINGS = new EnumMap<>(Map.of(
            Comparison.Verdict.WORSE,
            "newly failing",
            Comparison.Verdict.MISSING,
            "no longer run",
            Comparison.Verdict.BETTER,
            "newly passing"));

    public void writeCsv(Path folder) {
        Csv.write(
                folder.resolve(CompareReport.FILE),
                CompareReport.COLUMNS,
                comparisons.stream()
                        .flatMap(each -> each.rows().stream()
                                .map(row -> Csv.row(
                                        row.test(),
                                        each.name(),
                                        status(row.before()),
                                        status(row.after()),
                                        null,
                                        null,
                                        null,
                                        null,
                                        row.verdict(),
                                        detail(row),
                                        row.gate()))));
    }

    private static String status(@Nullable Check check) {
        return check == null ? "" : Text.word(check.status());
    }

    private static String detail(CheckComparison.Row row) {
        return row.after() == null ? "" : row.after().detail();
    }

    public Page page() {
        List<Page.Tile> tiles = new ArrayList<>();
        List<Page.Section> sections = new ArrayList<>();
        for (CheckComparison each : comparisons) {
            StringJoiner counts = new StringJoiner(", ");
            HEADINGS.forEach((verdict, heading) -> {
                Table table = new Table("test", "baseline", "this run", "detail");
                each.rows().stream()
                        .filter(row -> row.verdict() == verdict)
                        .forEach(row -> table.add(
                                row.gate() == Comparison.Gate.FAILS ? Table.Tone.BAD : Table.Tone.PLAIN,
                                row.test(),
                                status(row.before()),
                                status(row.after()),
                                detail(row)));
                sections.add(new Page.Section(each.name() + ": " + heading, "", table));
                counts.add(table.rows().size() + " " + heading);
            });
            tiles.add(
                    switch (each.gate()) {
                        case FAILS ->
                            new Page.Tile(each.name(), "tests broke or were lost", counts.toString(), Table.Tone.BAD);
                        case UNSETTLED ->
                            new Page.Tile(each.name(), "too little evidence", counts.toString(), Table.Tone.WARN);
                        case PASSES -> new Page.Tile(each.name(), "nothing broke", counts.toString(), Table.Tone.GOOD);
                    });
        }
        sections.add(new Page.Section("What differs between the environments", "", CompareReport.environments(runs)));
        return new Page(
                "Comparison of checks",
                "Baseline: " + runs.getFirst().name() + ". A file and each of its tests count as one each.",
                tiles,
                sections);
    }
}
