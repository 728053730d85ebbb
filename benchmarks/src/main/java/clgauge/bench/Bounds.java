package clgauge.bench;

import clgauge.common.Sizes;
import clgauge.model.Bound;
import clgauge.opencl.DeviceInfo;

/** Says what limits each kind of work, on a given device. */
public final class Bounds {
    private Bounds() {}

    /** Returns what limits a command whose work takes less time than asking for it and waiting does. */
    public static Bound ofSmallCommand(DeviceInfo device) {
        return device.type() == DeviceInfo.Type.CPU ? Bound.HOST_SCHEDULER : Bound.HOST_PROCESSOR;
    }

    public static Bound ofArithmetic(DeviceInfo device) {
        return device.type() == DeviceInfo.Type.CPU ? Bound.HOST_PROCESSOR : Bound.DEVICE;
    }

    public static Bound ofDeviceMemory(DeviceInfo device) {
        return device.limits().sharesHostMemory() ? Bound.HOST_MEMORY : Bound.DEVICE;
    }

    /** Any memory but pinned is copied by the host's processor on its way. */
    public static Bound ofTransfer(DeviceInfo device, boolean pinned, long bytes) {
        if (bytes >= Sizes.MIB && pinned && !device.limits().sharesHostMemory()) {
            return Bound.LINK;
        }
        return bytes <= Sizes.MIB ? ofSmallCommand(device) : Bound.HOST_MEMORY;
    }
}
