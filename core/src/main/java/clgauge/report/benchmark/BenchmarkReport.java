package clgauge.report.benchmark;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import clgauge.common.Text;
import clgauge.model.Family;
import clgauge.model.Figure;
import clgauge.model.Run;
import clgauge.report.page.Page;
import clgauge.report.page.Quantities;
import clgauge.report.page.RunReport;
import clgauge.report.page.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Shows a benchmark run as a page and as a closing table. */
public final class BenchmarkReport implements RunReport {
    private static final List<String> OWN_COLUMN = List.of(
            Figure.TIME,
            Figure.THROUGHPUT,
            Figure.LATENCY,
            Figure.DEVICE_TIME,
            "p50",
            "p99",
            "max",
            Figure.FIRST_IN_PROCESS,
            Figure.BINARY_SIZE);

    private final Run run;
    private final List<MeasuredCase> cases;
    private final List<MeasuredCase> measured;

    private final @Nullable TimeUnit timeUnit;

    /** With a {@code timeUnit}, every time in the closing table is in it. */
    public BenchmarkReport(Run run, List<Figure> results, @Nullable TimeUnit timeUnit) {
        this.timeUnit = timeUnit;
        this.run = run;
        this.cases = MeasuredCase.of(run, results);
        this.measured = cases.stream().filter(MeasuredCase::isOk).toList();
    }

    @Override
    public Run run() {
        return run;
    }

    @Override
    public Page page() {
        List<Page.Tile> tiles = new ArrayList<>();
        long findings =
                cases.stream().filter(each -> each.main().status().isFinding()).count();
        if (findings > 0) {
            tiles.add(new Page.Tile(
                    "Failed", Text.count(findings, "case"), "listed below, without figures", Table.Tone.BAD));
        }
        long disturbed = SamplingNotes.disturbedCases(mainRows());
        if (disturbed > 0) {
            tiles.add(new Page.Tile(
                    "Disturbed", Text.count(disturbed, "case"), "slowed by other work or throttling", Table.Tone.WARN));
        }
        List<Page.Section> sections = new ArrayList<>();
        sections.add(new Page.Section(
                "Scorecard",
                measured.stream().allMatch(each -> each.main().forks() == 1)
                        ? "One sample, so no intervals."
                        : String.join(" ", SamplingNotes.summary(run, mainRows())),
                scorecard()));
        sections.add(new Page.Section("Cases without a figure", "", unmeasured()));
        Map<String, List<MeasuredCase>> families = measured.stream()
                .collect(groupingBy(each -> each.series().benchmarkClass(), LinkedHashMap::new, Collectors.toList()));
        sections.add(new Page.Section(
                "Building and loading programs",
                "Cold: the driver's cache is off. Warm: it holds the program. Some drivers generate code at the first launch,"
                        + " so the time to the first result is the one to compare."
                        + Savings.sentences(measured).stream()
                                .map(sentence -> "\n\n" + sentence)
                                .collect(joining()),
                BenchmarkCharts.declared(Family.PROGRAM, measured),
                new Table()));
        sections.add(new Page.Section(
                "Transfers",
                "Wall time on the host's clock. Whiskers are 95% intervals over processes, and curves are set slightly apart. A copied byte counts once, so double a copy's figure to compare it with STREAM's.",
                BenchmarkCharts.declared(Family.TRANSFER, measured),
                new Table()));
        sections.add(new Page.Section(
                "Start-up",
                "Each sample is a fresh process that starts alone. The first result includes the first build.",
                BenchmarkCharts.declared(Family.STARTUP, measured),
                new Table()));
        sections.add(Roofline.section(measured));
        sections.add(new Page.Section(
                "Kernels",
                "Whiskers are 95% intervals over processes.",
                BenchmarkCharts.declared(Family.DEVICE, measured),
                new Table()));
        sections.add(new Page.Section(
                "Single operations",
                "Percentiles of the operations of all processes together.",
                BenchmarkCharts.latency(measured),
                new Table()));
        families.forEach((family, members) -> sections.add(new Page.Section(
                family + ": all figures",
                "Times are the host's wall clock, except the device time, which is from OpenCL events in a pass of its own.",
                details(members))));
        return Page.ofRun(run, tiles, sections);
    }

    private List<Figure> mainRows() {
        return measured.stream().map(MeasuredCase::main).toList();
    }

    private Table scorecard() {
        return ScorecardTable.table(Scorecard.ofCases(run.device(), cases));
    }

    private Table unmeasured() {
        Table table = new Table("case", "status", "why");
        cases.stream()
                .filter(each -> !each.isOk())
                .map(MeasuredCase::main)
                .sorted(Comparator.comparing(result -> !result.status().isFinding()))
                .forEach(result -> table.add(
                        result.status().isFinding() ? Table.Tone.BAD : Table.Tone.WARN,
                        result.series().label(),
                        Text.word(result.status()),
                        why(result)));
        return table;
    }

    private static String why(Figure result) {
        return result.detail() + (result.repeat().isEmpty() ? "" : "\nRepeat it: " + result.repeat());
    }

    private Table details(List<MeasuredCase> members) {
        Table table = new Table(
                "case",
                ">time",
                ">95% interval",
                ">samples",
                ">throughput",
                ">latency",
                ">device time",
                ">p50",
                ">p99",
                ">max",
                ">first in process",
                ">binary",
                "notes");
        for (MeasuredCase each : members) {
            List<String> cells = new ArrayList<>(List.of(each.series().labelInClass()));
            OWN_COLUMN.forEach(metric -> cells.add(Quantities.of(each.get(metric))));
            cells.add(2, Quantities.interval(each.main()));
            cells.add(3, Integer.toString(each.main().forks()));
            cells.add(notes(each));
            table.add(Table.Tone.PLAIN, cells);
        }
        return table;
    }

    /** Gives the case's own note, then the metrics that have no column, such as profilers'. */
    private String notes(MeasuredCase each) {
        return Stream.concat(
                        Stream.of(
                                SamplingNotes.of(each.main(), run), each.main().detail()),
                        each.metrics().values().stream()
                                .filter(row -> !OWN_COLUMN.contains(row.metric())
                                        && !row.metric().endsWith("_max"))
                                .map(row -> row.metric() + " " + Quantities.of(row)))
                .filter(note -> !note.isEmpty())
                .collect(joining("; "));
    }

    @Override
    public String text() {
        Table table = new Table(
                "benchmark",
                "parameters",
                ">time",
                ">95% interval",
                ">throughput",
                ">latency",
                ">device time",
                ">p99",
                "notes");
        Function<@Nullable Figure, String> time = result ->
                result == null || timeUnit == null ? Quantities.of(result) : Quantities.time(result.number(), timeUnit);
        for (MeasuredCase each : cases) {
            table.add(
                    each.series().benchmark(),
                    each.series().variant(),
                    each.isOk()
                            ? time.apply(each.main())
                            : Text.word(each.main().status()),
                    Quantities.interval(each.main()),
                    Quantities.of(each.get(Figure.THROUGHPUT)),
                    Quantities.of(each.get(Figure.LATENCY)),
                    time.apply(each.get(Figure.DEVICE_TIME)),
                    time.apply(each.get("p99")),
                    each.isOk() ? notes(each) : "");
        }
        StringBuilder text = new StringBuilder(table.text());
        Table headline = scorecard();
        if (!headline.isEmpty()) {
            text.append('\n').append(headline.text());
        }
        Savings.sentences(measured)
                .forEach(sentence ->
                        text.append('\n').append(Text.printable(sentence)).append('\n'));
        SamplingNotes.summary(run, mainRows())
                .forEach(sentence -> text.append('\n').append(sentence).append('\n'));
        Set<String> logs = new HashSet<>();
        for (MeasuredCase each : cases) {
            // A program that does not compile gives all its cases one log, and the table has named them.
            if (!each.isOk()
                    && (each.main().detail().lines().count() < 2
                            || logs.add(each.main().detail()))) {
                text.append('\n')
                        .append(Text.printable(each.series().label() + ": "
                                + Text.word(each.main().status()) + ": "
                                + why(each.main()).replace("\n", "\n    ")))
                        .append('\n');
            }
        }
        return text.toString();
    }
}
