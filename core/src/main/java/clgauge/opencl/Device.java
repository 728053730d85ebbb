package clgauge.opencl;

import org.jocl.cl_device_id;
import org.jocl.cl_platform_id;

/** A device that this process can open. */
public final class Device {
    final cl_platform_id platform;
    final cl_device_id id;
    private final DeviceInfo info;

    Device(cl_platform_id platform, cl_device_id id, DeviceInfo info) {
        this.platform = platform;
        this.id = id;
        this.info = info;
    }

    public DeviceInfo info() {
        return info;
    }
}
