package clgauge.opencl;

/** Says that the driver no longer lists a device that it listed a moment ago. */
public final class DeviceLostException extends RuntimeException {
    DeviceLostException(DeviceInfo device) {
        super("the driver no longer lists device " + device.label());
    }
}
