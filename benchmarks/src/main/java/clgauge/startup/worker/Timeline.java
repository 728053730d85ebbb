package clgauge.startup.worker;

import static java.util.Objects.requireNonNull;

import clgauge.model.Contention;
import clgauge.startup.records.StartStep;
import java.io.Serializable;
import java.util.Map;

/** Holds one start, in microseconds. Every program in it was verified. */
public record Timeline(Map<StartStep, Double> steps, Map<String, Ready> programs, Contention contention)
        implements Serializable {
    /** {@code lookingUp} is the part that read its files, in a start from binaries. {@code result} is what {@link FirstUse#result} gave. */
    public record Ready(double microseconds, double lookingUp, String result, int kernels, boolean launched)
            implements Serializable {}

    public double total() {
        return steps.values().stream().mapToDouble(Double::doubleValue).sum();
    }

    public double of(StartStep step) {
        return requireNonNull(steps.get(step));
    }
}
