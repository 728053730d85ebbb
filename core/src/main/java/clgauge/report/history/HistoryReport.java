package clgauge.report.history;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import clgauge.analysis.history.Freshness;
import clgauge.analysis.history.History;
import clgauge.analysis.history.SeriesVerdict;
import clgauge.common.Text;
import clgauge.model.Finding;
import clgauge.model.Run;
import clgauge.model.RunSummary;
import clgauge.report.chart.Chart;
import clgauge.report.export.JUnitXml;
import clgauge.report.page.Page;
import clgauge.report.page.Quantities;
import clgauge.report.page.Table;
import clgauge.store.HistoryFolder;
import clgauge.store.HistoryRules;
import clgauge.store.format.Csv;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reports every series' verdict as a page, {@code history.csv} and {@code junit.xml}. */
public final class HistoryReport {
    public static final String FILE = HistoryFolder.VERDICTS;

    /** Few charts keep the report of a thousand series quick to write and to open. */
    static final int MOST_CHARTS = 12;

    private final HistoryFolder history;
    private final List<SeriesVerdict> verdicts;
    private final List<Finding> findings;
    private final Map<String, Freshness> freshness;
    private final boolean severalDevices;

    public HistoryReport(HistoryFolder history, List<SeriesVerdict> verdicts, List<Finding> failedStages, Instant now) {
        this.findings = Stream.concat(history.findings().stream(), failedStages.stream())
                .toList();
        this.freshness = Freshness.of(history.runs(), history.times(), now).stream()
                .collect(toMap(
                        Freshness::deviceIdentity, Function.identity(), (first, second) -> first, LinkedHashMap::new));
        this.history = history;
        this.verdicts = verdicts;
        this.severalDevices = verdicts.stream()
                        .map(verdict -> verdict.latest().deviceIdentity())
                        .distinct()
                        .count()
                > 1;
    }

    public void writeFiles(Path folder) {
        Csv.write(
                folder.resolve(FILE),
                List.of(
                        "series",
                        "status",
                        "since",
                        "change_percent",
                        "device",
                        "last_good",
                        "detail",
                        "accept",
                        "newest_run_age_days",
                        "overdue"),
                verdicts.stream()
                        .map(each -> Csv.row(
                                each.series().name(),
                                each.status(),
                                name(each.since()),
                                Math.rint(1e4 * each.change()) / 100,
                                each.latest().deviceIdentity(),
                                name(each.lastGood()),
                                explanation(each),
                                each.acceptLine(),
                                Math.rint(freshnessOf(each).age().toMinutes() / 144.0) / 10,
                                freshnessOf(each).isOverdue())));
        JUnitXml.write(
                folder,
                "history",
                Stream.of(
                                findings.stream()
                                        .map(finding -> new JUnitXml.Entry(
                                                finding.run(),
                                                finding.subject(),
                                                JUnitXml.Outcome.FAILED,
                                                finding.detail(),
                                                0)),
                                freshness.values().stream()
                                        .map(each -> new JUnitXml.Entry(
                                                "runs",
                                                ("the newest is recent " + each.deviceIdentity()).strip(),
                                                each.isOverdue() ? JUnitXml.Outcome.FAILED : JUnitXml.Outcome.PASSED,
                                                each.sentence(),
                                                0)),
                                history.damaged().stream()
                                        .map(run -> new JUnitXml.Entry(
                                                "runs",
                                                run.name(),
                                                run.newest() ? JUnitXml.Outcome.FAILED : JUnitXml.Outcome.SKIPPED,
                                                run.cause(),
                                                0)),
                                verdicts.stream().map(this::test))
                        .flatMap(Function.identity())
                        .toList());
    }

    private Freshness freshnessOf(SeriesVerdict each) {
        return requireNonNull(freshness.get(each.latest().deviceIdentity()));
    }

    /** Returns the tiles for what makes the night red or its verdicts stale, which go ahead of any count of series. */
    private List<Page.Tile> alarms() {
        List<Page.Tile> tiles = new ArrayList<>();
        if (!findings.isEmpty()) {
            tiles.add(new Page.Tile(
                    "failed",
                    findings.getFirst().subject(),
                    findings.size() > 1 ? "and " + (findings.size() - 1) + " more" : "",
                    Table.Tone.BAD));
        }
        history.damaged().stream()
                .filter(HistoryFolder.Damaged::newest)
                .findFirst()
                .ifPresent(run ->
                        tiles.add(new Page.Tile("cannot be judged", "the newest run", run.name(), Table.Tone.BAD)));
        freshness.values().stream()
                .filter(Freshness::isOverdue)
                .forEach(each -> tiles.add(new Page.Tile("overdue", "no recent run", each.sentence(), Table.Tone.BAD)));
        return tiles;
    }

    private Table failures() {
        Table table = new Table("what", "run", "how");
        findings.forEach(finding -> table.add(Table.Tone.BAD, finding.subject(), finding.run(), finding.detail()));
        return table;
    }

    private Table unused() {
        Table table = new Table("what", "why");
        history.idleRules()
                .forEach(line ->
                        table.add(Table.Tone.WARN, line, "this line of " + HistoryRules.FILE + " matches nothing"));
        history.unused().forEach(table::add);
        return table;
    }

    private JUnitXml.Entry test(SeriesVerdict each) {
        JUnitXml.Outcome outcome = each.status().failsGate()
                ? JUnitXml.Outcome.FAILED
                : each.status() == SeriesVerdict.Status.INSUFFICIENT
                        ? JUnitXml.Outcome.SKIPPED
                        : JUnitXml.Outcome.PASSED;
        String summary = Text.word(each.status())
                + (each.since() == null
                        ? ""
                        : " " + change(each) + " since " + each.since().name());
        return new JUnitXml.Entry(
                severalDevices ? device(each) : "history",
                each.series().name(),
                outcome,
                each.status() == SeriesVerdict.Status.STABLE
                        ? ""
                        : String.join("\n", summary, explanation(each), each.acceptLine())
                                .strip(),
                0);
    }

    static String name(@Nullable RunSummary run) {
        return run == null ? "" : run.name();
    }

    static String change(SeriesVerdict each) {
        return Double.isNaN(each.change()) ? "" : Quantities.percent(each.change());
    }

    private String device(SeriesVerdict each) {
        Run info = each.latest().info();
        return !severalDevices
                ? ""
                : info == null
                        ? "JMH files"
                        : info.device().name() + " at " + info.host().machine() + " "
                                + info.device().position();
    }

    private static String explanation(SeriesVerdict each) {
        List<String> changes = each.since() == null || each.lastGood() == null
                ? List.of()
                : each.since().changesSince(each.lastGood());
        return Stream.concat(Stream.of(each.detail()), changes.stream())
                .filter(part -> !part.isEmpty())
                .collect(joining("; "));
    }

    static Table.Tone tone(SeriesVerdict.Status status) {
        return switch (status) {
            case REGRESSED, BROKEN -> Table.Tone.BAD;
            case SUSPECT -> Table.Tone.WARN;
            case IMPROVED -> Table.Tone.GOOD;
            case INSUFFICIENT, STABLE -> Table.Tone.PLAIN;
        };
    }

    private Table table(Predicate<SeriesVerdict> which) {
        Table table =
                new Table("series", "device", "status", ">tonight", ">change", "last good", "since", "what changed");
        verdicts.stream()
                .filter(which)
                .forEach(each -> table.add(
                        tone(each.status()),
                        each.series().label(),
                        device(each),
                        Text.word(each.status()),
                        each.values().length == 0
                                ? ""
                                : Quantities.of(each.values()[each.values().length - 1], each.unit()),
                        change(each),
                        name(each.lastGood()),
                        name(each.since()),
                        explanation(each)));
        return table;
    }

    List<Page.Tile> tiles() {
        Map<SeriesVerdict.Status, Long> counts =
                verdicts.stream().collect(groupingBy(SeriesVerdict::status, TreeMap::new, counting()));
        List<Page.Tile> tiles = alarms();
        if (tiles.isEmpty() && verdicts.stream().noneMatch(each -> each.status().failsGate())) {
            tiles.add(new Page.Tile("newest night", "nothing failed", "", Table.Tone.GOOD));
        }
        long disturbed = verdicts.stream()
                .flatMap(each -> Stream.ofNullable(each.latest().observations().get(each.series())))
                .filter(tonight -> tonight.quality().disturbed())
                .count();
        if (disturbed > 0) {
            tiles.add(new Page.Tile(
                    "disturbed",
                    disturbed + " series",
                    "other work or throttling slowed them in the newest night",
                    Table.Tone.WARN));
        }
        counts.forEach((status, count) -> tiles.add(new Page.Tile(
                Text.word(status),
                count + " series",
                status == SeriesVerdict.Status.INSUFFICIENT
                        ? "a verdict needs " + History.LEAST_NIGHTS + " nights with a figure"
                        : "",
                tone(status))));

        return tiles;
    }

    /** Writes the site of the history in {@code root}. {@code verdictFolder} holds this report. */
    public Path writeSite(Path root, Path verdictFolder) {
        return new HistorySite(root, history, verdicts).write(tiles(), verdictFolder);
    }

    public Page page() {
        Table damaged = new Table("run", "why", "to leave it out for good, add");
        history.damaged()
                .forEach(run -> damaged.add(
                        run.newest() ? Table.Tone.BAD : Table.Tone.WARN,
                        run.name() + (run.newest() ? " (the newest)" : ""),
                        run.cause(),
                        HistoryRules.line("skip", run.name())));
        Table accept = new Table("line");
        verdicts.stream()
                .map(SeriesVerdict::acceptLine)
                .filter(line -> !line.isEmpty())
                .forEach(accept::add);
        List<Chart> charts = new ArrayList<>();
        verdicts.stream()
                .filter(each -> each.values().length > 1)
                .limit(MOST_CHARTS)
                .forEach(each -> charts.add(
                        TrendChart.of(each, charts.size() + 1, (each.series().label() + " " + device(each)).strip())));

        String span = history.runs().isEmpty()
                ? ""
                : ", from " + history.runs().getFirst().name() + " to "
                        + history.runs().getLast().name();
        return new Page(
                "History",
                Text.count(history.runs().size(), "run")
                        + span
                        + freshness.values().stream()
                                .map(each -> " " + each.sentence())
                                .collect(joining("", freshness.isEmpty() ? "" : ".", "")),
                tiles(),
                List.of(
                        new Page.Section("Failed in the newest night", "", failures()),
                        new Page.Section(
                                "Regressed or broken",
                                "",
                                table(each -> each.status().failsGate())),
                        new Page.Section("Runs that were left out", "", damaged),
                        new Page.Section("Not used", "", unused()),
                        new Page.Section(
                                "Suspect",
                                "These do not fail the gate unless they persist.",
                                table(each -> each.status() == SeriesVerdict.Status.SUSPECT)),
                        new Page.Section("Improved", "", table(each -> each.status() == SeriesVerdict.Status.IMPROVED)),
                        new Page.Section(
                                "Trends", "The most urgent series, " + MOST_CHARTS + " at most.", charts, new Table()),
                        new Page.Section(
                                "To accept a change",
                                "Add its line to " + HistoryRules.FILE + " in the history's folder.",
                                accept),
                        new Page.Section(
                                        "All other series",
                                        "",
                                        table(each -> each.status().compareTo(SeriesVerdict.Status.IMPROVED) > 0))
                                .fold()));
    }
}
