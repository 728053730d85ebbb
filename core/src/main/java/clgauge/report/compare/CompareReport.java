package clgauge.report.compare;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import clgauge.analysis.compare.Comparison;
import clgauge.analysis.compare.Criteria;
import clgauge.analysis.compare.HostShift;
import clgauge.analysis.fleet.Fleet;
import clgauge.common.Text;
import clgauge.model.RunSummary;
import clgauge.model.Yardstick;
import clgauge.report.benchmark.Scorecard;
import clgauge.report.benchmark.ScorecardTable;
import clgauge.report.page.Page;
import clgauge.report.page.Quantities;
import clgauge.report.page.Table;
import clgauge.store.format.Csv;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reports runs against one baseline as a table, a page and {@code compare.csv}. */
public final class CompareReport {
    public static final String FILE = "compare.csv";

    static final List<String> COLUMNS = List.of(
            "series", "run", "baseline", "value", "unit", "ratio", "ci_low", "ci_high", "verdict", "detail", "gate");

    /** More runs than this get a row each, instead of a column and a section. */
    private static final int MOST_RUNS_IN_DETAIL = 6;

    private final RunSummary baseline;
    private final List<Comparison> comparisons;
    private final Criteria criteria;

    private final List<Fleet> fleets;
    private final IntFunction<Optional<Contender>> contenders;
    private final Predicate<Comparison> isChoice;

    /** {@code contenders} describes a run by its place, the baseline's being 0. It gives nothing for a JMH file. */
    public CompareReport(
            List<Comparison> comparisons,
            List<Fleet> fleets,
            IntFunction<Optional<Contender>> contenders,
            Predicate<Comparison> isChoice,
            Criteria criteria) {
        this.fleets = fleets;
        this.contenders = contenders;
        this.isChoice = isChoice;
        this.baseline = comparisons.getFirst().baseline();
        this.comparisons = comparisons;
        this.criteria = criteria;
    }

    public List<Comparison> comparisons() {
        return comparisons;
    }

    public void writeCsv(Path folder) {
        FleetReport.writeCsv(folder, fleets);
        Csv.write(
                folder.resolve(FILE),
                COLUMNS,
                comparisons.stream()
                        .flatMap(comparison -> comparison.rows().stream()
                                .map(row -> Csv.row(
                                        row.series().name(),
                                        comparison.run().name(),
                                        row.baseline(),
                                        row.value(),
                                        row.unit(),
                                        row.ratio(),
                                        row.low(),
                                        row.high(),
                                        row.verdict(),
                                        row.detail(),
                                        row.gate()))));
    }

    private List<RunSummary> runs() {
        return Stream.concat(Stream.of(baseline), comparisons.stream().map(Comparison::run))
                .toList();
    }

    private static Table.Tone tone(Comparison.Row row) {
        return switch (row.gate()) {
            case FAILS -> Table.Tone.BAD;
            case UNSETTLED -> Table.Tone.WARN;
            case PASSES -> row.verdict() == Comparison.Verdict.BETTER ? Table.Tone.GOOD : Table.Tone.PLAIN;
        };
    }

    private static String ratio(double ratio) {
        return Double.isNaN(ratio) ? "" : ratio > 1e6 ? "over a million" : ratio < 1e-6 ? "0" : Text.figure(ratio);
    }

    private Table cases(Comparison comparison) {
        Table table = new Table(
                "case",
                comparison.isOfPairs() ? ">A" : ">baseline",
                comparison.isOfPairs() ? ">B" : ">this run",
                ">ratio",
                ">95% interval",
                "verdict",
                "gate",
                "note");
        comparison.rows().stream()
                .sorted(Comparator.comparing((Comparison.Row row) -> row.gate() == Comparison.Gate.PASSES)
                        .thenComparing(Comparison.Row::verdict))
                .forEach(row -> table.add(
                        isChoice.test(comparison) ? Table.Tone.PLAIN : tone(row),
                        row.series().label(),
                        Quantities.of(row.baseline(), row.unit()),
                        Quantities.of(row.value(), row.unit()),
                        ratio(row.ratio()),
                        Double.isNaN(row.low()) ? "" : ratio(row.low()) + " to " + ratio(row.high()),
                        Text.word(row.verdict()),
                        row.gate() == Comparison.Gate.PASSES || isChoice.test(comparison) ? "" : Text.word(row.gate()),
                        row.detail()));
        return table;
    }

    private static String tally(Comparison comparison) {
        return comparison.rows().stream()
                .collect(groupingBy(Comparison.Row::verdict, TreeMap::new, counting()))
                .entrySet()
                .stream()
                .map(count -> count.getValue() + " " + Text.word(count.getKey()))
                .collect(joining(", "));
    }

    private Table families() {
        List<Map<String, Double>> speeds =
                comparisons.stream().map(Comparison::speedByFamily).toList();
        Table table = new Table(Stream.concat(
                        Stream.of("family"),
                        comparisons.stream().map(each -> ">" + each.run().name()))
                .toList());
        speeds.stream()
                .flatMap(byFamily -> byFamily.keySet().stream())
                .distinct()
                .forEach(family -> table.add(
                        Table.Tone.PLAIN,
                        Stream.concat(
                                        Stream.of(family),
                                        speeds.stream()
                                                .map(byFamily -> byFamily.containsKey(family)
                                                        ? ratio(byFamily.get(family)) + "x"
                                                        : ""))
                                .toList()));
        return table;
    }

    /** Adds each comparison's tile, and returns the sections that set the scorecards side by side. */
    private List<Page.Section> scorecards(List<Page.Tile> tiles) {
        List<Optional<Contender>> sides = IntStream.rangeClosed(0, comparisons.size())
                .mapToObj(contenders)
                .toList();
        List<Contest> contests = new ArrayList<>();
        for (int index = 0; index < comparisons.size(); index++) {
            Comparison each = comparisons.get(index);
            Optional<Contest> contest = sides.get(index + 1)
                    .filter(_ -> isChoice.test(each))
                    .flatMap(other -> sides.getFirst().map(first -> new Contest(first, other, criteria.threshold())))
                    .filter(found -> !found.isEmpty());
            contest.ifPresent(contests::add);
            tiles.add(contest.map(Contest::tile).orElseGet(() -> tile(each)));
        }
        List<Page.Section> sections = new ArrayList<>();
        if (!contests.isEmpty()) {
            sections.add(ChoiceReport.section(contests));
        }
        if (contests.size() < comparisons.size()) {
            Map<String, List<Scorecard.Line>> cards = new LinkedHashMap<>();
            sides.stream().flatMap(Optional::stream).forEach(side -> cards.put(side.name(), side.card()));
            sections.add(new Page.Section("Scorecards", "", ScorecardTable.sideBySide(cards)));
        }
        return sections;
    }

    public Page page() {
        List<Page.Tile> tiles =
                new ArrayList<>(fleets.stream().map(FleetReport::tile).toList());
        List<Page.Section> sections = new ArrayList<>();
        IntStream.range(0, fleets.size())
                .forEach(index -> sections.addAll(FleetReport.sections(fleets.get(index), index + 1)));
        if (comparisons.size() < MOST_RUNS_IN_DETAIL) {
            sections.addAll(Math.min(1, sections.size()), scorecards(tiles));
            sections.addAll(details());
        } else {
            sections.addAll(summaries());
        }
        return new Page("Comparison", "Baseline: " + baseline.name(), tiles, sections);
    }

    private List<Page.Section> summaries() {
        Table facts = new Table("what", "values");
        runs().stream().flatMap(run -> run.facts().keySet().stream()).distinct().forEach(fact -> {
            Map<String, Long> counts =
                    runs().stream().collect(groupingBy(run -> run.facts().getOrDefault(fact, "none"), counting()));
            if (counts.size() > 1) {
                facts.add(
                        fact,
                        counts.size() > MOST_RUNS_IN_DETAIL
                                ? counts.size() + " different ones"
                                : counts.entrySet().stream()
                                        .sorted(Map.Entry.<String, Long>comparingByValue()
                                                .reversed())
                                        .map(count -> count.getKey() + " (" + Text.count(count.getValue(), "run") + ")")
                                        .collect(joining("; ")));
            }
        });
        Table table = new Table("run", "device", ">speed", "cases");
        ToDoubleFunction<Comparison> speed = each -> Math.exp(each.speedByFamily().values().stream()
                .mapToDouble(Math::log)
                .average()
                .orElse(Double.NaN));
        comparisons.stream()
                .map(each -> Map.entry(each, speed.applyAsDouble(each)))
                .sorted(Map.Entry.comparingByValue())
                .forEach(entry -> table.add(
                        entry.getKey().run().name(),
                        entry.getKey().run().deviceName(),
                        ratio(entry.getValue()),
                        tally(entry.getKey())));
        Page.Section all = new Page.Section(
                "Each run against the baseline",
                "Speed is the geometric mean over the families. The slowest come first, and compare.csv has every case.",
                table);
        return List.of(
                new Page.Section("What differs between the environments", "", facts),
                fleets.isEmpty() ? all : all.fold());
    }

    private Page.Tile tile(Comparison each) {
        if (isChoice.test(each)) {
            return new Page.Tile(each.run().name(), "another device", tally(each), Table.Tone.PLAIN);
        }
        return new Page.Tile(
                each.run().name(),
                switch (each.gate()) {
                    case FAILS ->
                        Text.count(
                                        each.rows().stream()
                                                .filter(row -> row.gate() == Comparison.Gate.FAILS)
                                                .count(),
                                        "case")
                                + " worse or without a figure";
                    case UNSETTLED -> "too little evidence";
                    case PASSES -> "none shown worse";
                },
                tally(each),
                each.gate() == Comparison.Gate.FAILS
                        ? Table.Tone.BAD
                        : each.gate() == Comparison.Gate.PASSES ? Table.Tone.GOOD : Table.Tone.WARN);
    }

    private String hostSentences(Comparison comparison) {
        String shifts = Stream.of(Yardstick.values())
                .flatMap(yardstick -> HostShift.between(baseline, comparison.run(), yardstick).stream())
                .filter(HostShift::isNotable)
                .map(HostShift::sentence)
                .collect(joining("; "));
        // Sides that took turns had the same host, whatever their few readings say.
        return shifts.isEmpty() || comparison.isOfPairs() ? "" : " In this run, " + shifts + ".";
    }

    /**
     * Describes each unsettled comparison's cases and the commands that would settle them, for a gate's error message.
     */
    public String gateAdvice() {
        StringBuilder text = new StringBuilder();
        for (Comparison each : comparisons) {
            List<Comparison.Row> unsettled = each.rows().stream()
                    .filter(row -> row.gate() == Comparison.Gate.UNSETTLED)
                    .toList();
            if (!unsettled.isEmpty()) {
                text.append("In " + Text.printable(each.run().name()) + ", a slowdown of "
                        + Text.significant(100 * criteria.tolerance(), 3)
                        + "% is not ruled out for " + Text.count(unsettled.size(), "case") + ", such as "
                        + Text.printable(unsettled.getFirst().series().label()) + ".\n"
                        + GateAdvice.of(each, criteria).text());
            }
        }
        return text.toString();
    }

    private List<Page.Section> details() {
        List<Page.Section> sections = new ArrayList<>();
        Page.Section speeds = new Page.Section(
                "Speed by family",
                "The geometric mean over the cases that both runs have. Above 1 is better than the baseline.",
                families());
        // Beside a few pairs' ratios of times, their inverses would only confuse.
        sections.add(comparisons.getFirst().isOfPairs() ? speeds.fold() : speeds);
        for (Comparison each : comparisons) {
            Page.Section all = new Page.Section(
                    each.run().name() + " against " + baseline.name(),
                    "The ratio is "
                            + (each.isOfPairs() ? "B's figure over A's" : "this run's figure over the baseline's")
                            + ", so above 1 is slower for a time and faster for a rate. Better and worse are significant, and past "
                            + Text.significant(100 * criteria.threshold(), 3) + "%." + hostSentences(each),
                    CompareCharts.ratios(each, comparisons.indexOf(each) + 1),
                    cases(each));
            if (isChoice.test(each)) {
                sections.add(all.fold());
                continue;
            }
            sections.add(all);
            sections.add(new Page.Section(
                    "What would settle " + each.run().name(),
                    "Where the gate is unsettled, the evidence does not rule out a slowdown of "
                            + Text.significant(100 * criteria.tolerance(), 3) + "%.",
                    GateAdvice.of(each, criteria)));
        }
        sections.add(new Page.Section(
                "Curves against size",
                "Whiskers are 95% intervals over processes.",
                CompareCharts.curves(runs()),
                new Table()));
        sections.add(new Page.Section("What differs between the environments", "", environments(runs())));
        return sections;
    }

    /** Lists the facts in which the runs differ. */
    public static Table environments(List<RunSummary> runs) {
        Table table = new Table(Stream.concat(Stream.of("what"), runs.stream().map(RunSummary::name))
                .toList());
        runs.stream().flatMap(run -> run.facts().keySet().stream()).distinct().forEach(fact -> {
            List<String> values =
                    runs.stream().map(run -> run.facts().getOrDefault(fact, "")).toList();
            if (Set.copyOf(values).size() > 1) {
                table.add(
                        Table.Tone.PLAIN,
                        Stream.concat(Stream.of(fact), values.stream()).toList());
            }
        });
        return table;
    }
}
