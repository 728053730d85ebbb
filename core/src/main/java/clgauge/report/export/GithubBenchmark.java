package clgauge.report.export;

import static java.util.Objects.requireNonNull;

import clgauge.common.Text;
import clgauge.model.Units;
import clgauge.store.format.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Writes the two custom files of github-action-benchmark, which takes one direction in each. */
public final class GithubBenchmark implements Export {
    /** The action reads these names. */
    record Entry(String name, String unit, double value, String range, String extra) {}

    @Override
    public Map<String, String> files(Readings readings) {
        String device = readings.run().device().label();
        Map<Boolean, List<Entry>> bySmaller = readings.figures().stream()
                .map(reading ->
                        new Entry(reading.series().name(), reading.unit(), reading.value(), range(reading), device))
                .collect(Collectors.partitioningBy(
                        entry -> Units.lowerIsBetter(entry.unit()), Collectors.toCollection(ArrayList::new)));
        List<Entry> smaller = requireNonNull(bySmaller.get(true));
        smaller.add(new Entry(readings.failuresName(), "failures", (double) readings.troubles(), "", device));
        String stem = "clgauge-" + readings.kind();
        return Map.of(
                stem + "-smaller-is-better.json",
                Json.text(smaller),
                stem + "-bigger-is-better.json",
                Json.text(requireNonNull(bySmaller.get(false))));
    }

    private static String range(Readings.Reading reading) {
        return reading.low() == null || reading.high() == null
                ? ""
                : "± " + Text.significant((reading.high() - reading.low()) / 2, 2);
    }
}
