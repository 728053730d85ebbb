package clgauge.startup.report;

import static java.util.stream.Collectors.joining;

import clgauge.common.Text;
import clgauge.model.Figure;
import clgauge.model.Run;
import clgauge.report.chart.Chart;
import clgauge.report.chart.RowChart;
import clgauge.report.chart.TimelineChart;
import clgauge.report.page.Page;
import clgauge.report.page.Quantities;
import clgauge.report.page.RunReport;
import clgauge.report.page.Table;
import clgauge.startup.records.SetSeries;
import clgauge.startup.records.Start;
import clgauge.startup.records.StartStep;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** Shows where a set's start goes, which programs cost most, and what to do about it. */
public final class StartupReport implements RunReport {
    /** The rest are in the page's folded table, and in {@code results.csv}. */
    private static final int COSTLIEST = 12;

    /** Saving also pays costs of its own once, which are no sign of work that the driver put off. */
    private static final double NOTABLE_MICROSECONDS = 500_000;

    private static final int MOST_LOGS = 5;
    private static final int LOG_LINES = 12;

    private final Run run;
    private final SetFigures figures;
    private final List<SetFigures.Rows> ranked;

    public StartupReport(Run run, List<Figure> results) {
        this.run = run;
        figures = new SetFigures(run, results);
        ranked = figures.ranked();
    }

    @Override
    public Run run() {
        return run;
    }

    private Stream<Start> measured() {
        return Stream.of(Start.values()).filter(start -> !Double.isNaN(figures.time(start)));
    }

    private static String time(double microseconds) {
        return microseconds == 0 ? "" : Quantities.of(microseconds, "us");
    }

    private Table starts() {
        Table table = new Table(
                "start",
                ">process",
                ">platforms",
                ">context",
                ">compiler",
                ">programs",
                ">ready after",
                ">95% interval",
                ">samples",
                "note");
        measured().forEach(start -> {
            Figure total = figures.total(start).orElseThrow().main();
            List<String> cells = new ArrayList<>(List.of(start.label()));
            Stream.of(StartStep.values()).forEach(step -> cells.add(time(figures.of(start, Text.word(step)))));
            cells.addAll(List.of(
                    figures.shown(start),
                    Quantities.interval(total),
                    Integer.toString(total.forks()),
                    Stream.of(
                                    total.quality().disturbed() ? "disturbed" : "",
                                    start == Start.THREADS ? threadsNote() : "",
                                    total.detail())
                            .filter(note -> !note.isEmpty())
                            .collect(joining("; "))));
            table.add(total.quality().disturbed() ? Table.Tone.WARN : Table.Tone.PLAIN, cells);
        });
        return table;
    }

    private String threadsNote() {
        double gain = figures.of(Start.FIRST, Text.word(StartStep.PROGRAMS))
                / figures.of(Start.THREADS, Text.word(StartStep.PROGRAMS));
        return Math.round(figures.of(Start.THREADS, SetSeries.THREADS)) + " threads"
                + (Double.isNaN(gain) ? "" : " build " + Text.figure(gain) + " times as fast");
    }

    private Table programs(int most) {
        Table table = new Table(
                "program",
                ">first start",
                ">95% interval",
                ">share",
                ">driver's cache",
                ">from its binary",
                ">saving it",
                ">kernels");
        double all = ranked.stream().mapToDouble(SetFigures.Rows::time).sum();
        Function<Double, String> share = time -> String.format(Locale.ROOT, "%.1f%%", 100 * time / all);
        ranked.stream()
                .limit(most)
                .forEach(rows -> table.add(
                        rows.program(),
                        time(rows.time()),
                        Quantities.interval(rows.main()),
                        share.apply(rows.time()),
                        time(rows.of(Text.word(Start.CACHED))),
                        time(rows.of(Text.word(Start.BINARIES))),
                        time(rows.of(SetSeries.SAVE)),
                        Double.isNaN(rows.of(SetSeries.KERNELS))
                                ? ""
                                : Long.toString(Math.round(rows.of(SetSeries.KERNELS)))));
        if (ranked.size() > most) {
            ToDoubleFunction<String> rest = metric -> ranked.stream()
                    .skip(most)
                    .mapToDouble(rows -> rows.of(metric))
                    .sum();
            table.add(
                    "the other " + Text.count(ranked.size() - (long) most, "program"),
                    time(rest.applyAsDouble(Figure.TIME)),
                    "",
                    share.apply(rest.applyAsDouble(Figure.TIME)),
                    time(rest.applyAsDouble(Text.word(Start.CACHED))),
                    time(rest.applyAsDouble(Text.word(Start.BINARIES))),
                    time(rest.applyAsDouble(SetSeries.SAVE)),
                    "");
        }
        return table;
    }

    /** Says what the figures leave out. */
    private List<String> notes() {
        List<String> notes = new ArrayList<>();
        Optional.ofNullable(run.settings().get(SetSeries.LEFT_OUT)).ifPresent(notes::add);
        List<SetFigures.Rows> saved = ranked.stream()
                .filter(rows -> rows.of(SetSeries.SAVE) > 0 && rows.of(SetSeries.LAUNCHED) == 0)
                .toList();
        double saving =
                saved.stream().mapToDouble(rows -> rows.of(SetSeries.SAVE)).sum();
        long unlaunched =
                ranked.stream().filter(rows -> rows.of(SetSeries.LAUNCHED) == 0).count();
        if (unlaunched > 0) {
            notes.add("For " + Text.count(unlaunched, "program")
                    + " without a test header, ready means that the kernels were created, and none was launched."
                    + (saving
                                    > NOTABLE_MICROSECONDS
                                            + saved.stream()
                                                    .mapToDouble(SetFigures.Rows::time)
                                                    .sum()
                            ? " This driver leaves much for later: it took " + time(saving)
                                    + " more to give the binaries of " + Text.count(saved.size(), "program")
                                    + ". A start from source pays that kernel by kernel, at each first launch."
                            : ""));
        }
        if (measured().anyMatch(start -> figures.of(start, SetSeries.ESTIMATED) > 0)) {
            notes.add(
                    "A figure with 'about' is measured for some programs and estimated for the rest. A larger --budget measures them all.");
        }
        if (measured()
                .anyMatch(start -> figures.total(start).orElseThrow().main().forks() == 1)) {
            notes.add("One sample gives no interval. A larger --budget takes more.");
        }
        return notes;
    }

    private static String why(Figure figure, int lines) {
        return figure.detail().lines().limit(lines).collect(joining("\n"))
                + (figure.repeat().isEmpty() ? "" : "\nRepeat it: " + figure.repeat());
    }

    @Override
    public String text() {
        List<String> parts = new ArrayList<>();
        Stream.of(starts(), programs(COSTLIEST))
                .filter(table -> !table.isEmpty())
                .forEach(table -> parts.add(table.text()));
        List<Figure> unmeasured = figures.unmeasured();
        unmeasured.stream()
                .limit(MOST_LOGS)
                .forEach(figure -> parts.add(figures.subject(figure.series()) + ": " + Text.word(figure.status()) + ": "
                        + why(figure, LOG_LINES).replace("\n", "\n    ") + "\n"));
        if (unmeasured.size() > MOST_LOGS) {
            parts.add(
                    "Another " + (unmeasured.size() - MOST_LOGS) + " failed or were skipped; the report lists them.\n");
        }
        notes().forEach(note -> parts.add(note + "\n"));
        Advice.of(figures).ifPresent(advice -> parts.add(advice + "\n"));
        return Text.printable(String.join("\n", parts));
    }

    @Override
    public Page page() {
        List<Page.Tile> tiles = new ArrayList<>();
        Table unmeasured = new Table("what", "status", "why");
        figures.unmeasured()
                .forEach(figure -> unmeasured.add(
                        figure.status().isFinding() ? Table.Tone.BAD : Table.Tone.WARN,
                        figures.subject(figure.series()),
                        Text.word(figure.status()),
                        why(figure, Integer.MAX_VALUE)));
        long failures = figures.unmeasured().stream()
                .filter(figure -> figure.status().isFinding())
                .count();
        if (failures > 0) {
            tiles.add(new Page.Tile(
                    "Failed",
                    Text.count(failures, "case"),
                    "listed below, and left out of the totals",
                    Table.Tone.BAD));
        }
        measured()
                .filter(Set.of(Start.FIRST, Start.CACHED, Start.BINARIES)::contains)
                .forEach(start -> tiles.add(new Page.Tile(
                        start.label(),
                        figures.shown(start),
                        "to ready, with " + Text.count(ranked.size(), "program"),
                        Table.Tone.PLAIN)));
        Page.Section failed = new Page.Section("Without a figure", "", unmeasured);
        return Page.ofRun(
                run,
                tiles,
                List.of(
                        new Page.Section(
                                "The start of " + figures.names.set(),
                                Stream.concat(Advice.of(figures).stream(), notes().stream())
                                        .collect(joining("\n\n")),
                                waterfall(),
                                starts()),
                        new Page.Section("The costliest programs", "", ranking(), programs(COSTLIEST)),
                        unmeasured.rows().size() > COSTLIEST ? failed.fold() : failed,
                        new Page.Section(
                                        "All programs",
                                        "",
                                        ranked.size() > COSTLIEST ? programs(ranked.size()) : new Table())
                                .fold()));
    }

    private List<Chart> waterfall() {
        Map<String, List<Double>> rows = new LinkedHashMap<>();
        measured()
                .forEach(start -> rows.put(
                        start.label(),
                        Stream.of(StartStep.values())
                                .map(step -> figures.of(start, Text.word(step)) / 1e6)
                                .toList()));
        rows.values().removeIf(steps -> steps.contains(Double.NaN));
        return rows.isEmpty()
                ? List.of()
                : List.of(new TimelineChart(
                        "waterfall",
                        "From the start of the process to ready",
                        "time (s)",
                        Stream.of(StartStep.values()).map(Text::word).toList(),
                        rows));
    }

    private List<Chart> ranking() {
        RowChart chart = new RowChart("programs", "Time of each program in the first ever start", "time (ms)").asBars();
        ranked.stream()
                .limit(COSTLIEST)
                .forEach(rows -> chart.add(rows.program(), "first start", new Chart.Point(0, rows.time() / 1e3)));
        return chart.ifAny();
    }
}
