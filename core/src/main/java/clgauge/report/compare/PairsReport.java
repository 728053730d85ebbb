package clgauge.report.compare;

import static java.util.Objects.requireNonNull;

import clgauge.analysis.compare.Comparison;
import clgauge.analysis.compare.PairedCase;
import clgauge.analysis.interval.ConfidenceSequence;
import clgauge.common.Text;
import clgauge.model.Series;
import clgauge.report.chart.Chart;
import clgauge.report.chart.StepChart;
import clgauge.report.page.Page;
import clgauge.report.page.Table;
import clgauge.store.format.Csv;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Shows the pairs behind a paired comparison. */
public final class PairsReport {
    /** The whole default suite would make the page slow to write and to open. */
    private static final int MOST_CHARTS = 12;

    private PairsReport() {}

    public static void writeCsv(Path folder, Map<Series, PairedCase> pairs) {
        Csv.write(
                folder.resolve("pairs.csv"),
                List.of("series", "pair", "time_ratio"),
                pairs.entrySet().stream()
                        .flatMap(each -> IntStream.range(
                                        0, each.getValue().slowdowns().size())
                                .mapToObj(index -> Csv.row(
                                        each.getKey().name(),
                                        index + 1,
                                        Math.exp(each.getValue().slowdowns().get(index))))));
    }

    /** Puts the plots of the pairs at the top of a comparison's page, with the cases that changed first. */
    public static Page withPlots(Page page, Comparison comparison, Map<Series, PairedCase> pairs) {
        List<Chart> charts = new ArrayList<>();
        comparison.rows().stream()
                .sorted(Comparator.comparing(Comparison.Row::verdict))
                .filter(row -> row.verdict() != Comparison.Verdict.MISSING
                        && !requireNonNull(pairs.get(row.series())).slowdowns().isEmpty())
                .limit(MOST_CHARTS)
                .forEach(row -> charts.add(plot(row, requireNonNull(pairs.get(row.series())), charts.size() + 1)));
        Page.Section plots = new Page.Section(
                "Pairs",
                "Each mark is one fresh pair of processes. The lines are the 95% interval as it stood after that pair.",
                charts,
                new Table());
        return new Page(
                page.title(),
                page.subtitle(),
                page.tiles(),
                Stream.concat(Stream.of(plots), page.sections().stream()).toList());
    }

    private static Chart plot(Comparison.Row row, PairedCase paired, int number) {
        List<Double> slowdowns = paired.slowdowns();
        double widest = 4 * slowdowns.stream().mapToDouble(Math::abs).max().orElseThrow();
        Map<String, List<Chart.Point>> lines = new LinkedHashMap<>(Map.of(
                "no difference", List.of(new Chart.Point(0.5, 0), new Chart.Point(slowdowns.size() + 0.5, 0))));
        List<Chart.Point> marks = new ArrayList<>();
        for (int count = 1; count <= slowdowns.size(); count++) {
            marks.add(percent(count, slowdowns.get(count - 1)));
            ConfidenceSequence interval = new PairedCase(slowdowns.subList(0, count), 1).interval();
            // The first intervals are so wide that they would flatten the marks.
            if (interval.radius() < widest) {
                lines.computeIfAbsent("at most", _ -> new ArrayList<>()).add(percent(count, interval.high()));
                lines.computeIfAbsent("at least", _ -> new ArrayList<>()).add(percent(count, interval.low()));
            }
        }
        return new StepChart(
                "pairs " + number + " " + row.series().label(),
                row.series().label() + ": " + Text.word(row.verdict()),
                "pair",
                "B's time against A's (%)",
                lines,
                Map.of("pair", marks),
                List.of());
    }

    private static Chart.Point percent(int pair, double slowdown) {
        return new Chart.Point(pair, 100 * Math.expm1(slowdown));
    }
}
