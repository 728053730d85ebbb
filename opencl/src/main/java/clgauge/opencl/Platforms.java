package clgauge.opencl;

import clgauge.common.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jocl.CL;
import org.jocl.LibUtils;
import org.jocl.cl_device_id;
import org.jocl.cl_platform_id;

/** Lists the installed OpenCL platforms, and finds their devices. */
public final class Platforms {
    // JOCL's own CL_DEVICE_TYPE_ALL is -1, which rusticl refuses.
    private static final long ALL_DEVICE_TYPES = 0xFFFFFFFFL;
    private static final int PLATFORM_NOT_FOUND_KHR = -1001;

    private Platforms() {}

    public static int count() {
        return ids().length;
    }

    public static DeviceInfo.Platform describe(int platform) {
        return DeviceQueries.platform(ids()[platform]);
    }

    /** Loads JOCL and the loader, which starts no driver yet. */
    public static void loadLibraries() {
        CL.setExceptionsEnabled(false);
        Context.loadClasses();
    }

    /** Does only what an application must do to find its device. */
    public static void start(DeviceInfo wanted) {
        cl_platform_id[] platforms = ids();
        int index = platformIndex(wanted);
        int[] count = new int[1];
        if (index >= platforms.length
                || CL.clGetDeviceIDs(platforms[index], ALL_DEVICE_TYPES, 0, null, count) != CL.CL_SUCCESS) {
            throw new DeviceLostException(wanted);
        }
    }

    private static int platformIndex(DeviceInfo device) {
        return Integer.parseInt(device.position().substring(0, device.position().indexOf(':')));
    }

    public static List<Device> devices(int platform) {
        cl_platform_id id = ids()[platform];
        int[] count = new int[1];
        int code = CL.clGetDeviceIDs(id, ALL_DEVICE_TYPES, 0, null, count);
        if (code == CL.CL_DEVICE_NOT_FOUND || (code == CL.CL_SUCCESS && count[0] == 0)) {
            return List.of();
        }
        OpenClException.check(code, "clGetDeviceIDs(CL_DEVICE_TYPE_ALL)");
        cl_device_id[] devices = new cl_device_id[count[0]];
        OpenClException.check(
                CL.clGetDeviceIDs(id, ALL_DEVICE_TYPES, devices.length, devices, null),
                "clGetDeviceIDs(CL_DEVICE_TYPE_ALL)");
        List<Device> found = new ArrayList<>();
        for (cl_device_id device : devices) {
            DeviceInfo info = DeviceQueries.device(platform + ":" + found.size(), id, device);
            // Without its domain one address can be several cards', and then only the position tells them apart.
            boolean isAmbiguous = info.uuid() == null
                    && found.stream()
                            .anyMatch(other -> Objects.equals(other.info().pciAddress(), info.pciAddress()));
            found.add(new Device(id, device, isAmbiguous ? info.withoutPciAddress() : info));
        }
        return List.copyOf(found);
    }

    /**
     * Finds again a device that another process described, and refuses any other in its place. It admits one thread at
     * a time, since PoCL lists no devices to a second thread while the first is starting it.
     */
    public static synchronized Device find(DeviceInfo wanted) {
        for (Device device : onPlatformOf(wanted)) {
            DeviceInfo found = device.info();
            if (found.position().equals(wanted.position())
                    && found.name().equals(wanted.name())
                    && Objects.equals(found.pciAddress(), wanted.pciAddress())) {
                return device;
            }
        }
        throw new DeviceLostException(wanted);
    }

    /** Lists every device of the platform that has this one. */
    public static List<Device> onPlatformOf(DeviceInfo device) {
        int platform = platformIndex(device);
        return platform < count() ? devices(platform) : List.of();
    }

    private static cl_platform_id[] ids() {
        int[] count = new int[1];
        int code = CL.clGetPlatformIDs(0, null, count);
        if (code == PLATFORM_NOT_FOUND_KHR || (code == CL.CL_SUCCESS && count[0] == 0)) {
            return new cl_platform_id[0];
        }
        OpenClException.check(code, "clGetPlatformIDs");
        cl_platform_id[] ids = new cl_platform_id[count[0]];
        OpenClException.check(CL.clGetPlatformIDs(ids.length, ids, null), "clGetPlatformIDs");
        return ids;
    }

    /** Tells whether JOCL carries its native library for this system and processor. */
    public static boolean joclRunsHere() {

        return LibUtils.class.getResource(
                        "/lib/" + LibUtils.createLibraryFileName(LibUtils.createPlatformLibraryName("JOCL_2_0_6")))
                != null;
    }

    /** JOCL throws one type both when it cannot unpack itself and when there is no OpenCL loader, so only its words differ. */
    public static boolean meansNoLibrary(UnsatisfiedLinkError problem) {
        return Text.message(problem).contains("OpenCL library");
    }
}
