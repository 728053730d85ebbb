package clgauge.report.compare;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import clgauge.analysis.fleet.Fleet;
import clgauge.common.Text;
import clgauge.model.Units;
import clgauge.report.chart.Chart;
import clgauge.report.chart.RowChart;
import clgauge.report.page.Page;
import clgauge.report.page.Quantities;
import clgauge.report.page.Table;
import clgauge.store.format.Csv;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes the part of a comparison that sets runs of one device model against each other. */
final class FleetReport {
    /** The chart shows only the widest spreads, since the table has them all. */
    private static final int MOST_CHART_ROWS = 15;

    private FleetReport() {}

    static void writeCsv(Path folder, List<Fleet> fleets) {
        Csv.write(
                folder.resolve("outliers.csv"),
                List.of("model", "run", "machine", "series", "value", "median", "unit", "detail"),
                fleets.stream()
                        .flatMap(fleet -> fleet.outliers().stream()
                                .map(outlier -> Csv.row(
                                        fleet.model(),
                                        outlier.run().name(),
                                        outlier.run().machine(),
                                        outlier.series().name(),
                                        outlier.value(),
                                        outlier.median(),
                                        outlier.unit(),
                                        outlier.detail()))));
    }

    /** Groups the outliers by their run's name, with the runs that have the most cases first. */
    private static List<List<Fleet.Outlier>> byRun(Fleet fleet) {
        return fleet.outliers().stream()
                .collect(groupingBy(outlier -> outlier.run().name(), TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .sorted(Comparator.comparingInt(cases -> -cases.size()))
                .toList();
    }

    static Page.Tile tile(Fleet fleet) {
        List<List<Fleet.Outlier>> odd = byRun(fleet);
        String names = odd.stream()
                        .limit(5)
                        .map(cases -> cases.getFirst().run().name())
                        .collect(joining(", "))
                + (odd.size() > 5 ? " and more" : "");
        return new Page.Tile(
                Text.count(fleet.runs().size(), "run") + " of " + fleet.model(),
                odd.isEmpty() ? "no outlier" : Text.count(odd.size(), "outlier"),
                names,
                odd.isEmpty() ? Table.Tone.GOOD : Table.Tone.BAD);
    }

    static List<Page.Section> sections(Fleet fleet, int number) {
        Table outliers =
                new Table("run", "machine", ">cases", "worst case", ">its figure", ">median", "what is different");
        for (List<Fleet.Outlier> cases : byRun(fleet)) {
            // NaN, for a case without a figure, sorts highest.
            Fleet.Outlier worst = Collections.max(
                    cases,
                    Comparator.comparingDouble(outlier -> Math.abs(Math.log(outlier.value() / outlier.median()))));
            outliers.add(
                    Table.Tone.BAD,
                    worst.run().name(),
                    worst.run().machine(),
                    Integer.toString(cases.size()),
                    worst.series().label(),
                    Quantities.of(worst.value(), worst.unit()),
                    Quantities.of(worst.median(), worst.unit()),
                    Stream.concat(Stream.of(worst.detail()), fleet.oddFacts(worst.run()).stream())
                            .filter(part -> !part.isEmpty())
                            .collect(joining("; ")));
        }
        Table spreads = new Table("case", ">least", ">median", ">most");
        fleet.spreads()
                .forEach(spread -> spreads.add(
                        spread.series().label(),
                        Quantities.of(spread.least(), spread.unit()),
                        Quantities.of(spread.median(), spread.unit()),
                        Quantities.of(spread.most(), spread.unit())));
        RowChart chart = new RowChart(
                "spread " + number,
                "The slowest and fastest run, against the median",
                "speed (logarithmic; 1 is the median)");
        chart.drawLineAt(1);
        fleet.spreads().stream()
                .sorted(Comparator.comparingDouble(spread -> spread.least() / spread.most()))
                .limit(MOST_CHART_ROWS)
                .forEach(spread -> {
                    boolean time = Units.lowerIsBetter(spread.unit());
                    chart.add(
                            spread.series().label(),
                            "slowest",
                            new Chart.Point(
                                    0, time ? spread.median() / spread.most() : spread.least() / spread.median()));
                    chart.add(
                            spread.series().label(),
                            "fastest",
                            new Chart.Point(
                                    0, time ? spread.median() / spread.least() : spread.most() / spread.median()));
                });
        return List.of(
                new Page.Section(
                        "Outliers among " + fleet.model(),
                        "Runs that are well below the model's median, or lack a figure that most have.",
                        outliers),
                new Page.Section("Spread of " + fleet.model(), "", chart.ifAny(), spreads));
    }
}
