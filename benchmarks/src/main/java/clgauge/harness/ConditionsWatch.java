package clgauge.harness;

import clgauge.analysis.interval.YardstickSummary;
import clgauge.devices.Yardsticks;
import clgauge.devices.sensors.Sensors;
import clgauge.devices.sensors.ThrottleWatch;
import clgauge.harness.worker.Sample;
import clgauge.model.Bound;
import clgauge.model.Conditions;
import clgauge.model.Contention;
import clgauge.model.SensorReading;
import clgauge.model.Series;
import clgauge.model.Yardstick;
import clgauge.opencl.DeviceInfo;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Gathers the state of the host and the card beside a run's samples. */
public final class ConditionsWatch implements AutoCloseable {
    private final Yardsticks yardsticks = new Yardsticks();
    private final ThrottleWatch throttle;
    private final DoubleSummaryStatistics waited = new DoubleSummaryStatistics();
    private final Sensors sensors;
    private final List<SensorReading> sensorReadings = new ArrayList<>();
    private int disturbedSamples;

    public ConditionsWatch(DeviceInfo device) {
        throttle = ThrottleWatch.of(device);
        sensors = new Sensors(device);
    }

    /** Call it as soon as a sample has arrived. Returns whether something outside the benchmark disturbed it. */
    boolean notice(Series series, Sample sample) {
        return notice(series, sample.bound(), sample.contention());
    }

    public boolean notice(Series series, Bound bound, Contention contention) {
        boolean disturbed = contention.disturbing() || (bound == Bound.DEVICE && throttle.wasThrottled());
        waited.accept(contention.waited());
        if (disturbed) {
            disturbedSamples++;
            sensors.read(series.name()).ifPresent(sensorReadings::add);
        } else {
            // The yardsticks must see the host as the samples that are kept saw it.
            yardsticks.readIfDue();
        }
        return disturbed;
    }

    /** Returns what the sensors showed straight after each disturbed sample. */
    List<SensorReading> sensorReadings() {
        return sensorReadings;
    }

    public Conditions conditions() {
        Map<Yardstick, Conditions.Reading> readings = new EnumMap<>(Yardstick.class);
        yardsticks
                .readings()
                .forEach((yardstick, times) -> readings.put(
                        yardstick,
                        YardstickSummary.of(
                                times.stream().mapToDouble(Double::doubleValue).toArray())));
        return new Conditions(
                Yardsticks.runtime(), readings, waited.getAverage(), (int) waited.getCount(), disturbedSamples);
    }

    @Override
    public void close() {
        yardsticks.close();
    }
}
