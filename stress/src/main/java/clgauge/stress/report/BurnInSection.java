package clgauge.stress.report;

import static java.util.stream.Collectors.groupingBy;

import clgauge.common.Text;
import clgauge.model.SensorReading;
import clgauge.report.chart.Chart;
import clgauge.report.chart.StepChart;
import clgauge.report.page.Page;
import clgauge.report.page.Quantities;
import clgauge.report.page.Table;
import clgauge.stress.records.Activity;
import clgauge.stress.records.Evidence;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Shows what a burn-in did, and its speed and the sensors against time. */
final class BurnInSection {
    private BurnInSection() {}

    static Table table(String test, Evidence evidence) {
        Table table = new Table("burn-in of " + test, ">passes over the memory", ">rate", "note");
        for (Activity total : Activity.totals(evidence.timeline())) {
            table.add(
                    total.ran() ? Table.Tone.PLAIN : Table.Tone.WARN,
                    total.name(),
                    total.passes() == 0 ? "" : String.format(Locale.ROOT, "%,.1f", total.passes()),
                    Quantities.of(total.rate(), total.unit()),
                    !total.ran()
                            ? total.work() > 0 ? "not finished" : "not run"
                            : total.kind() == Activity.Kind.RETENTION
                                    ? "the shortest rest was " + Text.significant(total.seconds(), 2) + " s"
                                    : "");
        }
        return table;
    }

    static Page.Section of(String test, Evidence evidence) {
        List<Chart> charts = new ArrayList<>();
        charts.addAll(chart(
                test,
                "throughput",
                "GB/s, read and written",
                rates(evidence, row -> row.kind() != Activity.Kind.ARITHMETIC)));
        charts.addAll(
                chart(test, "arithmetic", "GFLOP/s", rates(evidence, row -> row.kind() == Activity.Kind.ARITHMETIC)));
        charts.addAll(chart(
                test,
                "temperature",
                "°C",
                sensors(
                        evidence,
                        Map.of(
                                "chip",
                                SensorReading.Sensor.TEMPERATURE_C,
                                "memory",
                                SensorReading.Sensor.MEMORY_TEMPERATURE_C))));
        charts.addAll(chart(test, "power", "W", sensors(evidence, Map.of("power", SensorReading.Sensor.POWER_W))));
        charts.addAll(chart(
                test,
                "clocks",
                "MHz",
                sensors(
                        evidence,
                        Map.of(
                                "chip",
                                SensorReading.Sensor.CLOCK_MHZ,
                                "memory",
                                SensorReading.Sensor.MEMORY_CLOCK_MHZ))));
        return new Page.Section(
                "Burn-in: " + test,
                "A pattern's rate counts the bytes that it read and wrote.",
                charts,
                table(test, evidence));
    }

    private static Map<String, List<Chart.Point>> rates(Evidence evidence, Predicate<Activity> which) {
        return evidence.timeline().stream()
                .filter(which)
                .filter(row -> row.work() > 0)
                .collect(groupingBy(
                        Activity::name,
                        LinkedHashMap::new,
                        Collectors.mapping(row -> new Chart.Point(row.at(), row.rate()), Collectors.toList())));
    }

    /** The times count from the first reading under load, so that they line up with the rates. */
    private static Map<String, List<Chart.Point>> sensors(Evidence evidence, Map<String, SensorReading.Sensor> wanted) {
        List<SensorReading> underLoad = evidence.sensors().stream()
                .filter(reading -> reading.during().equals(Evidence.BURNING))
                .toList();
        Map<String, List<Chart.Point>> lines = new TreeMap<>();
        underLoad.forEach(reading -> wanted.forEach((label, sensor) -> Optional.ofNullable(
                        reading.values().get(sensor))
                .ifPresent(value -> lines.computeIfAbsent(label, _ -> new ArrayList<>())
                        .add(new Chart.Point(
                                1 + reading.seconds() - underLoad.getFirst().seconds(), value)))));
        return lines;
    }

    /** A line needs two points, so a short run gets marks. */
    private static List<Chart> chart(String test, String what, String unit, Map<String, List<Chart.Point>> series) {
        boolean asLines = series.values().stream().allMatch(points -> points.size() > 1);
        return series.isEmpty()
                ? List.of()
                : List.of(new StepChart(
                        what + " " + test,
                        "Burn-in: " + what + " against time",
                        "time (s)",
                        what + " (" + unit + ")",
                        asLines ? series : Map.of(),
                        asLines ? Map.of() : series,
                        List.of()));
    }
}
