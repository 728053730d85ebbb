package clgauge.opencl;

import static java.util.Objects.requireNonNullElse;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Holds what a driver says of a device, as plain data that can leave the process that asked.
 *
 * @param languageVersions lists every version of OpenCL C, as {@code 3.0}, if the driver says
 * @param position is written {@code PLATFORM:DEVICE}, by index
 */
public record DeviceInfo(
        String position,
        String name,
        String vendor,
        Type type,
        String version,
        String languageVersion,
        String driverVersion,
        Platform platform,
        @Nullable String uuid,
        @Nullable String pciAddress,
        Limits limits,
        List<String> extensions,
        List<String> languageFeatures,
        List<String> languageVersions)
        implements Serializable {

    public enum Type {
        GPU,
        CPU,
        OTHER
    }

    public record Platform(String name, String vendor, String version, List<String> extensions)
            implements Serializable {}

    /** Sizes are in bytes; the image limits are 0 without image support. */
    public record Limits(
            long computeUnits,
            long clockMegahertz,
            long globalMemory,
            long maxAllocation,
            long globalCache,
            long localMemory,
            long constantMemory,
            boolean sharesHostMemory,
            long maxWorkGroupSize,
            List<Long> maxWorkItemSizes,
            long maxParameterSize,
            long addressBits,
            long imageWidth,
            long imageHeight,
            long readImageArguments,
            long writeImageArguments)
            implements Serializable {

        public boolean hasImages() {
            return imageWidth > 0 && imageHeight > 0;
        }
    }

    public Driver driver() {
        return Driver.of(platform, type);
    }

    /**
     * Names the device over time, and holds no version. A CPU's UUID is no use: drivers derive it from the model and from their own
     * version. The platform is part of it because two drivers for one card are two things to track.
     */
    public String identity(String machine) {
        String place = uuid != null && type != Type.CPU
                ? uuid
                : requireNonNullElse(pciAddress, position.replaceFirst("\\d+:", "device "));
        return (place.equals(uuid) && driver().hasWorldwideUuids() ? "" : machine + "/") + place + "/"
                + driver().lastingName(platform);
    }

    DeviceInfo withoutPciAddress() {
        return new DeviceInfo(
                position,
                name,
                vendor,
                type,
                version,
                languageVersion,
                driverVersion,
                platform,
                uuid,
                null,
                limits,
                extensions,
                languageFeatures,
                languageVersions);
    }

    /** Describes the device in one line, for messages. */
    public String label() {
        return position + " " + name + " (" + platform.name() + ", driver " + driverVersion + ")";
    }
}
