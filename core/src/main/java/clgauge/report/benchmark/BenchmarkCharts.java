package clgauge.report.benchmark;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import clgauge.model.Declaration;
import clgauge.model.Family;
import clgauge.model.Figure;
import clgauge.model.MainMetric;
import clgauge.model.Role;
import clgauge.model.Series;
import clgauge.report.chart.Chart;
import clgauge.report.chart.RowChart;
import clgauge.report.chart.SizeChart;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Draws the charts that a run's benchmarks declared, from the cases that are {@code ok}. */
final class BenchmarkCharts {
    private static final List<String> PERCENTILES = List.of("p50", "p99", "max");

    /** More rows than this no longer fit one screen. */
    private static final int MOST_LATENCY_ROWS = 12;

    /** Holds a case in one of its declared places. */
    private record Mark(Declaration.ChartPlace place, MeasuredCase measured, Figure figure) {
        String legend() {
            Series series = measured.series();
            String legend = place.series();
            for (String name : inLegend()) {
                legend = legend.replace("{" + name + "}", series.param(name));
            }
            return legend.isEmpty() ? series.without(place.axis()).labelInClass() : legend;
        }

        /** Whatever the legend does not tell apart is told apart here. */
        String row() {
            return place.series().isEmpty()
                    ? measured.series().param(place.axis())
                    : measured.variantWithout(inLegend(), Set.of(place.axis()));
        }

        private Set<String> inLegend() {
            return measured.series().params().keySet().stream()
                    .filter(name -> place.series().contains("{" + name + "}"))
                    .collect(toSet());
        }

        boolean isOnCurve() {
            return measured.declaration().metric() != MainMetric.TIME
                    && place.axis().equals(measured.declaration().parameter(Role.SIZE));
        }
    }

    private BenchmarkCharts() {}

    static List<Chart> declared(Family family, List<MeasuredCase> cases) {
        return cases.stream()
                .filter(each -> each.declaration().family() == family)
                .flatMap(each -> Stream.ofNullable(
                                each.get(each.declaration().metric().metric()))
                        .flatMap(figure ->
                                each.declaration().charts().stream().map(place -> new Mark(place, each, figure))))
                .sorted(Comparator.comparingInt(mark -> mark.place().order()))
                .collect(groupingBy(mark -> mark.place().name(), TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .flatMap(marks -> (marks.stream().allMatch(Mark::isOnCurve) ? curves(marks) : rows(marks)).stream())
                .toList();
    }

    private static List<Chart> curves(List<Mark> marks) {
        Map<String, List<Chart.Point>> curves = marks.stream()
                .collect(groupingBy(
                        Mark::legend,
                        LinkedHashMap::new,
                        Collectors.mapping(
                                mark -> Chart.Point.of((double) mark.measured().size(), mark.figure(), 1),
                                Collectors.toList())));
        Declaration.ChartPlace place = marks.getFirst().place();
        // A single point is no curve.
        return marks.size() < 2
                ? List.of()
                : List.of(new SizeChart(
                        place.name(),
                        place.title(),
                        SizeChart.Axes.of(marks.getFirst().measured().declaration()),
                        curves));
    }

    private static List<Chart> rows(List<Mark> marks) {
        Mark first = marks.getFirst();
        boolean times = first.measured().declaration().metric() == MainMetric.TIME;
        String unit = times
                ? "ms"
                : marks.stream().map(mark -> mark.figure().unit()).distinct().collect(joining(" or "));
        RowChart chart = new RowChart(
                first.place().name(), first.place().title(), first.figure().metric() + " (" + unit + ", logarithmic)");
        marks.forEach(mark -> chart.add(mark.row(), mark.legend(), Chart.Point.of(0, mark.figure(), times ? 1e-3 : 1)));
        return chart.ifAny();
    }

    static List<Chart> latency(List<MeasuredCase> cases) {
        RowChart chart = new RowChart("latency", "Latency of single operations", "time (us, logarithmic)");
        cases.stream()
                .filter(measured -> measured.get("p99") != null
                        && measured.value(Role.PROGRAM).isEmpty())
                // Small transfers come first, since theirs is the latency that matters.
                .sorted(Comparator.comparingDouble(BenchmarkCharts::workOfOneOperation))
                .limit(MOST_LATENCY_ROWS)
                .forEach(measured -> PERCENTILES.forEach(percentile -> {
                    Figure figure = measured.get(percentile);
                    if (figure != null) {
                        chart.add(measured.series().label(), percentile, Chart.Point.of(0, figure, 1));
                    }
                }));
        return chart.ifAny();
    }

    private static double workOfOneOperation(MeasuredCase measured) {
        Figure rate = measured.get(Figure.THROUGHPUT);
        return measured.size() > 0 || rate == null
                ? (double) measured.size()
                : rate.number() * measured.main().number() * 1e3;
    }
}
