package clgauge.opencl;

import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_device_id;
import org.jocl.cl_platform_id;

/** Stands for a device that this process can open. */
public final class Device {
    final cl_platform_id platform;
    final cl_device_id id;
    private final DeviceInfo info;

    Device(cl_platform_id platform, cl_device_id id, DeviceInfo info) {
        this.platform = platform;
        this.id = id;
        this.info = info;
    }

    /**
     * Describes all that decides whether a binary fits a device: its model, its driver and its platform, with their
     * versions.
     */
    public static String describeWithDriver(cl_device_id id) {
        Query query = DeviceQueries.of(id);
        cl_platform_id platformId = new cl_platform_id();
        OpenClException.check(
                OpenClException.codeOf(() -> CL.clGetDeviceInfo(
                        id, CL.CL_DEVICE_PLATFORM, Sizeof.cl_platform_id, Pointer.to(platformId), null)),
                "clGetDeviceInfo(CL_DEVICE_PLATFORM)");
        DeviceInfo.Platform platform = DeviceQueries.platform(platformId);
        return String.join(
                "; ",
                query.text(CL.CL_DEVICE_NAME, "CL_DEVICE_NAME"),
                "driver " + query.text(CL.CL_DRIVER_VERSION, "CL_DRIVER_VERSION"),
                query.text(CL.CL_DEVICE_VERSION, "CL_DEVICE_VERSION"),
                platform.name(),
                platform.version());
    }

    public DeviceInfo info() {
        return info;
    }
}
