package clgauge.harness;

import clgauge.analysis.interval.YardstickSummary;
import clgauge.devices.ThrottleWatch;
import clgauge.devices.Yardsticks;
import clgauge.harness.worker.Sample;
import clgauge.model.Bound;
import clgauge.model.Conditions;
import clgauge.model.Yardstick;
import clgauge.opencl.DeviceInfo;
import java.util.DoubleSummaryStatistics;
import java.util.EnumMap;
import java.util.Map;

/** Gathers the state of the host and the card beside a run's samples. */
final class ConditionsWatch implements AutoCloseable {
    private final Yardsticks yardsticks = new Yardsticks();
    private final ThrottleWatch throttle;
    private final DoubleSummaryStatistics waited = new DoubleSummaryStatistics();
    private int disturbedSamples;

    ConditionsWatch(DeviceInfo device) {
        throttle = ThrottleWatch.of(device);
    }

    /** Call it as soon as a sample has arrived. Returns whether something outside the benchmark disturbed it. */
    boolean notice(Sample sample) {
        boolean disturbed =
                sample.contention().disturbing() || (sample.bound() == Bound.DEVICE && throttle.wasThrottled());
        waited.accept(sample.contention().waited());
        if (disturbed) {
            disturbedSamples++;
        } else {
            // The yardsticks must see the host as the samples that are kept saw it.
            yardsticks.readIfDue();
        }
        return disturbed;
    }

    Conditions conditions() {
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
