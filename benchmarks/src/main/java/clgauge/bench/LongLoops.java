package clgauge.bench;

import clgauge.harness.worker.Skip;
import clgauge.opencl.DeviceInfo;
import clgauge.opencl.Driver;

/** Skips a case whose work-items must loop for milliseconds, where the driver is known not to let them. */
public final class LongLoops {
    private LongLoops() {}

    public static void require(DeviceInfo device) {
        if (Driver.cutsLoopsShort(device)) {
            throw new Skip("this driver ends a kernel's loops after 65,535 turns");
        }
    }
}
