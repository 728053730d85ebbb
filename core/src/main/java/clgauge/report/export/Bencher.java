package clgauge.report.export;

import clgauge.common.Text;
import clgauge.model.Units;
import clgauge.store.format.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Writes Bencher's metric format in both its versions, since a project takes only the one that it is set to. */
public final class Bencher implements Export {
    @Override
    public Map<String, String> files(Readings readings) {
        Map<String, Object> measuresByName = new LinkedHashMap<>();
        readings.figures()
                .forEach(reading -> measuresByName.put(reading.series().name(), measure(reading)));
        measuresByName.put(readings.failuresName(), Map.of("failures", Map.of("value", readings.troubles())));
        Map<String, Object> withVariants = new LinkedHashMap<>();
        measuresByName.forEach((name, measures) -> withVariants.put(name, List.of(Map.of("measures", measures))));
        String stem = "clgauge-" + readings.kind() + "-bencher-v";
        return Map.of(stem + "0.json", Json.text(measuresByName), stem + "1.json", Json.text(withVariants));
    }

    /** Bencher's own measure of time is in nanoseconds. Its throughput counts operations, so our rates get measures of their own. */
    private static Map<String, Object> measure(Readings.Reading reading) {
        boolean isTime = Units.lowerIsBetter(reading.unit());
        double scale = isTime ? Units.factor(reading.unit(), "ns") : 1;
        Map<String, Double> values = new TreeMap<>(Map.of("value", scale * reading.value()));
        if (reading.low() != null && reading.high() != null) {
            values.put("lower_value", scale * reading.low());
            values.put("upper_value", scale * reading.high());
        }
        return Map.of(
                isTime
                        ? "latency"
                        : reading.unit().equals("B")
                                ? "bytes"
                                : Text.slug(reading.unit().replace("/", " per ")),
                values);
    }
}
