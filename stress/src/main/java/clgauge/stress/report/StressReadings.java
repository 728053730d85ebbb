package clgauge.stress.report;

import static java.util.Objects.requireNonNull;

import clgauge.common.Text;
import clgauge.model.RunSummary;
import clgauge.model.SensorReading;
import clgauge.report.export.Readings;
import clgauge.stress.records.ErrorMap;
import clgauge.stress.records.Evidence;
import clgauge.stress.records.Health;
import clgauge.stress.records.StressOutcome;
import clgauge.stress.records.StressResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;

/** Gives dashboards a stress run's capacities, and the health of its device. */
public final class StressReadings {
    private StressReadings() {}

    public static Readings of(RunSummary summary, StressOutcome outcome) {
        List<Evidence> evidence = outcome.evidence();
        List<Health.Remark> remarks = evidence.stream()
                .flatMap(each -> Health.of(each).remarks().stream())
                .toList();
        List<Readings.Gauge> gauges = new ArrayList<>();
        gauges.add(new Readings.Gauge(
                "stress_wrong_words", "Words that a check found wrong.", Map.of(), (double) evidence.stream()
                        .flatMap(each -> each.errors().stream())
                        .mapToLong(ErrorMap::words)
                        .sum()));
        for (Health.Kind kind : Health.Kind.values()) {
            gauges.add(new Readings.Gauge(
                    "stress_warning",
                    "1 if the sensors or the timeline showed this, else 0.",
                    Map.of("warning", Text.word(kind)),
                    remarks.stream().anyMatch(remark -> remark.kind() == kind) ? 1 : 0));
        }
        evidence.stream()
                .flatMapToDouble(each ->
                        DoubleStream.of(SensorReading.series(each.sensors(), SensorReading.Sensor.TEMPERATURE_C)))
                .max()
                .ifPresent(hottest -> gauges.add(new Readings.Gauge(
                        "stress_temperature_celsius", "The device's highest temperature.", Map.of(), hottest)));
        return new Readings(
                requireNonNull(summary.info()),
                summary.observations().entrySet().stream()
                        .filter(capacity -> capacity.getValue().isOk())
                        .map(capacity -> new Readings.Reading(
                                capacity.getKey(),
                                capacity.getValue().value(),
                                null,
                                null,
                                capacity.getValue().unit()))
                        .toList(),
                outcome.results().stream().filter(StressResult::finding).count(),
                gauges);
    }
}
