package clgauge.report.export;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import clgauge.common.Text;
import clgauge.common.UserError;
import clgauge.model.Run;
import clgauge.model.Series;
import clgauge.model.Units;
import clgauge.store.OutputFolder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes a file for the textfile collector of Prometheus's node exporter, which refuses samples that have timestamps. */
public final class Prometheus implements Export {
    /** Names the metric for figures of one unit, and holds what turns them into its base unit. */
    private record Quantity(String name, String help, double scale) {}

    private static Quantity quantity(String unit) {
        if (Units.lowerIsBetter(unit)) {
            return new Quantity("time_seconds", "Mean time of one operation.", Units.factor(unit, "s"));
        }
        return switch (unit) {
            case "B" -> new Quantity("capacity_bytes", "Memory that stress wrote and verified.", 1);
            case "GB/s" -> new Quantity("throughput_bytes_per_second", "Bytes moved in a second.", 1e9);
            case "GFLOP/s", "GIOP/s", "GOP/s" ->
                new Quantity("throughput_operations_per_second", "Operations done in a second.", 1e9);
            default -> throw new UserError("Prometheus has no metric for the unit '" + unit + "'");
        };
    }

    @Override
    public Map<String, String> files(Readings readings) {
        Run run = readings.run();
        // The driver's version and the device's name change with updates, so only one metric has them.
        List<Readings.Gauge> gauges = new ArrayList<>(List.of(
                new Readings.Gauge(
                        "run_info",
                        "What the run measured with.",
                        Map.of(
                                "model",
                                run.device().name(),
                                "driver",
                                run.device().driverVersion(),
                                "machine",
                                run.host().machine()),
                        1),
                new Readings.Gauge("run_start_time_seconds", "When the run started, since 1970.", Map.of(), (double)
                        run.startTime().getEpochSecond()),
                new Readings.Gauge(
                        "run_failures",
                        "Cases, tests or files that failed, and one more if the run was cut short.",
                        Map.of(),
                        (double) readings.troubles())));
        for (Readings.Reading reading : readings.figures()) {
            Series series = reading.series();
            Map<String, String> labels = Map.of(
                    "benchmark",
                    series.benchmark(),
                    "params",
                    series.paramsText(),
                    "mode",
                    series.mode(),
                    "threads",
                    Integer.toString(series.threads()));
            Quantity quantity = quantity(reading.unit());
            gauges.add(
                    new Readings.Gauge(quantity.name(), quantity.help(), labels, quantity.scale() * reading.value()));
            if (reading.high() != null) {
                gauges.add(new Readings.Gauge(
                        "interval_ratio",
                        "Upper end of the 95% interval over the figure.",
                        labels,
                        reading.high() / reading.value()));
            }
        }
        gauges.addAll(readings.gauges());
        return file(readings.kind(), run, gauges);
    }

    /** Returns one file by its name, for the device of {@code run}. JMH's files have no run, and name no device. */
    public static Map<String, String> file(String kind, @Nullable Run run, List<Readings.Gauge> gauges) {
        Map<String, String> everywhere = Map.of("device", run == null ? "" : run.deviceIdentity(), "kind", kind);
        StringBuilder text = new StringBuilder();
        gauges.stream()
                .collect(groupingBy(gauge -> "clgauge_" + gauge.name(), LinkedHashMap::new, Collectors.toList()))
                .forEach((name, family) -> {
                    text.append("# HELP " + name + " " + family.getFirst().help() + "\n# TYPE " + name + " gauge\n");
                    family.forEach(gauge -> text.append(name + labels(everywhere, gauge.labels()) + " "
                            + Text.significant(gauge.value(), 15) + "\n"));
                });
        return Map.of(
                "clgauge-" + kind + (run == null ? "" : "-" + OutputFolder.nameOfDevice(run)) + ".prom",
                text.toString());
    }

    private static String labels(Map<String, String> shared, Map<String, String> own) {
        return Stream.of(shared, own)
                .flatMap(labels -> new TreeMap<>(labels).entrySet().stream())
                .map(label -> label.getKey() + "=\""
                        + label.getValue()
                                .replace("\\", "\\\\")
                                .replace("\"", "\\\"")
                                .replace("\n", "\\n") + "\"")
                .collect(joining(",", "{", "}"));
    }
}
