package clgauge.harness.worker;

import clgauge.opencl.DeviceInfo;
import java.io.Serializable;

/** Holds what the benchmark's own code must know of the trial that it is in. */
public record Trial(DeviceInfo device, Purpose purpose) implements Serializable {
    public enum Purpose {
        /** Its figures are thrown away, and other processes may be using the device. */
        REHEARSAL,
        WALL_CLOCK,
        /** The trial also takes the figures that need a pass of their own on the device's clock. */
        BOTH_CLOCKS
    }
}
