package clgauge.devices;

import clgauge.common.ExitStatus;
import clgauge.common.Text;
import clgauge.common.UserError;
import clgauge.devices.worker.Discovery;
import clgauge.opencl.DeviceInfo;
import clgauge.process.Child;
import clgauge.process.JobFailure;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Lists every platform and device on this machine.
 *
 * @param unloadedDrivers says why each installed driver that has no platform does not load
 * @param problem says why no platform could be listed, and is null otherwise
 */
public record Inventory(List<Entry> platforms, @Nullable String problem, List<String> unloadedDrivers) {
    /** Describes a platform. If its devices could not be listed, {@code problem} says why. */
    public record Entry(
            int index,
            String name,
            String version,
            List<DeviceInfo> devices,
            @Nullable String problem) {}

    /** Makes a child to {@link #discover} with. */
    public static Child newChild() {
        return new Child(DriverCache.WARM.environment(), List.of());
    }

    /** Asks for each platform on its own, so that one that crashes or hangs hides no other. */
    public static Inventory discover(Child child, Duration deadline) {
        try {
            int count = child.call(new Discovery.CountPlatforms(), deadline);
            return new Inventory(
                    IntStream.range(0, count)
                            .mapToObj(index -> entry(child, index, deadline))
                            .toList(),
                    null,
                    unloaded(child, count, deadline));
        } catch (JobFailure failure) {
            return new Inventory(List.of(), failure.detail(), List.of());
        }
    }

    private static List<String> unloaded(Child child, int platforms, Duration deadline) {
        List<String> libraries = child.driverLibraries();
        try {
            return platforms >= libraries.size()
                    ? List.of()
                    : List.of(child.call(new Discovery.TryLibraries(libraries), deadline));
        } catch (JobFailure failure) {
            return List.of("one of the installed drivers does not load: " + Text.firstLine(failure.detail()));
        }
    }

    private static Entry entry(Child child, int index, Duration deadline) {
        String name = "unknown";
        String version = "";
        try {
            DeviceInfo.Platform platform = child.call(new Discovery.DescribePlatform(index), deadline);
            name = platform.name();
            version = platform.version();
            return new Entry(
                    index, name, version, List.of(child.call(new Discovery.ListDevices(index), deadline)), null);
        } catch (JobFailure failure) {
            return new Entry(index, name, version, List.of(), failure.detail());
        }
    }

    public List<DeviceInfo> devices() {
        return platforms.stream()
                .flatMap(platform -> platform.devices().stream())
                .toList();
    }

    public Inventory only(List<DeviceInfo> wanted) {
        return new Inventory(
                platforms.stream()
                        .map(entry -> new Entry(
                                entry.index(),
                                entry.name(),
                                entry.version(),
                                entry.devices().stream()
                                        .filter(wanted::contains)
                                        .toList(),
                                entry.problem()))
                        .filter(entry -> !entry.devices().isEmpty())
                        .toList(),
                problem,
                unloadedDrivers);
    }

    /** Returns one line for each platform that is broken. */
    public List<String> problems() {
        List<String> problems = new ArrayList<>(unloadedDrivers);
        if (problem != null) {
            problems.add(Text.firstLine(problem));
        }
        for (Entry platform : platforms) {
            if (platform.problem() != null) {
                problems.add("platform " + platform.index() + " (" + platform.name() + ") is broken: "
                        + Text.firstLine(platform.problem()));
            }
        }
        return problems;
    }

    public void requireDevice() {
        if (devices().isEmpty()) {
            String cause = !problems().isEmpty()
                    ? String.join("; ", problems())
                    : platforms.isEmpty() ? "no OpenCL platform is installed" : "no platform has a device";
            throw new UserError(
                    ExitStatus.NO_DEVICE,
                    "no OpenCL device: " + cause
                            + "; install your GPU's OpenCL driver, or PoCL (pocl-opencl-icd) for the CPU");
        }
    }
}
