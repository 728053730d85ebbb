package clgauge.stress;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import clgauge.common.Text;
import clgauge.model.SensorReading;
import clgauge.stress.records.Activity;
import clgauge.stress.records.Evidence;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Says what a burn-in did and did not do, so that its verdict claims no more than that. */
final class BurnInSummary {
    private BurnInSummary() {}

    /** {@code together} counts the devices that started it at one time. */
    static String of(Evidence evidence, int together, boolean completed) {
        Map<Boolean, List<Activity>> byRan =
                Activity.totals(evidence.timeline()).stream().collect(Collectors.partitioningBy(Activity::ran));
        double seconds =
                evidence.timeline().stream().mapToDouble(Activity::at).max().orElse(0);
        List<Activity> left = requireNonNull(byRan.get(false));
        StringJoiner lines = new StringJoiner("\n");
        lines.add("burn-in for " + Text.significant(seconds, 3) + " s"
                + (together > 1 ? ", beside " + Text.count(together - 1, "other device") : "") + ": "
                + requireNonNull(byRan.get(true)).stream()
                        .map(Activity::name)
                        .collect(Collectors.collectingAndThen(
                                joining(", "), names -> names.isEmpty() ? "nothing finished" : names)));
        if (!left.isEmpty()) {
            lines.add("NOT RUN, as " + (completed ? "they did not fit" : "it ended before they did") + ": "
                    + left.stream().map(Activity::name).collect(joining(", ")));
        }
        List<String> missing = Stream.of(
                        Map.entry(SensorReading.Sensor.TEMPERATURE_C, "temperature"),
                        Map.entry(SensorReading.Sensor.ECC_UNCORRECTED, "ECC errors"))
                .filter(sensor -> SensorReading.series(evidence.sensors(), sensor.getKey()).length == 0)
                .map(Map.Entry::getValue)
                .toList();
        if (!missing.isEmpty()) {
            lines.add("no sensor gave its " + String.join(" or its ", missing));
        }
        return lines.toString();
    }
}
