package clgauge.model;

import java.util.Map;
import java.util.stream.Stream;

/**
 * The state of the host during a run of benchmarks.
 *
 * @param yardstickRuntime the JVM and the version of the yardsticks' code; readings compare only where it is equal
 * @param waitedShare the mean share of the timed regions that was spent waiting for a processor
 * @param samples how many were taken, the disturbed ones included
 */
public record Conditions(
        String yardstickRuntime,
        Map<Yardstick, Reading> yardsticks,
        double waitedShare,
        int samples,
        int disturbedSamples) {
    /**
     * A yardstick over a whole run.
     *
     * @param drift the standard deviation of its level from one quarter of the run to another, as a fraction
     */
    public record Reading(double microseconds, double drift, int readings) {}

    /** How far the host wandered for work with this bound. The processor's speed has a part in all work on the host. */
    public double drift(Bound bound) {
        return bound.yardstick().stream()
                .flatMap(own -> Stream.of(own, Yardstick.PROCESSOR))
                .flatMap(yardstick -> Stream.ofNullable(yardsticks.get(yardstick)))
                .mapToDouble(Reading::drift)
                .max()
                .orElse(0);
    }
}
