package clgauge.devices.worker;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;

import clgauge.common.CFunction;
import clgauge.common.UserError;
import clgauge.opencl.Device;
import clgauge.opencl.DeviceInfo;
import clgauge.opencl.Platforms;
import clgauge.process.Job;
import clgauge.process.JobFailure;
import clgauge.process.Scratch;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Optional;

/** Holds the jobs that ask the drivers what they have. */
public final class Discovery {
    private Discovery() {}

    public record CountPlatforms() implements Job<Integer> {
        @Override
        public Integer run() throws JobFailure {
            try {
                return Platforms.count();
            } catch (UnsatisfiedLinkError e) {
                if (!Platforms.joclRunsHere()) {
                    throw new UserError(
                            "JOCL, through which clgauge calls OpenCL, has no library for "
                                    + System.getProperty("os.name") + " on " + System.getProperty("os.arch")
                                    + ". It has them for x86-64, and for 64-bit Arm on Linux and macOS; use a Java for one of those, or build JOCL and add it to the library path");
                } else if (Platforms.meansNoLibrary(e)) {
                    throw new JobFailure(JobFailure.Kind.FAILED, "no OpenCL library is installed");
                }
                throw new UserError("cannot unpack and load JOCL's native library in "
                        + Scratch.inherited().getParent()
                        + ": the disk is full, files are limited in size, or the folder is mounted noexec;"
                        + " choose another with java -Djava.io.tmpdir=DIR");
            }
        }
    }

    /** Asks the system why each of these libraries does not load, since the OpenCL loader passes over such a driver in silence. */
    public record TryLibraries(List<String> libraries) implements Job<String[]> {
        private static final int RTLD_LAZY = 1;

        @Override
        public String[] run() {
            return libraries.stream()
                    .flatMap(library -> problem(library).stream())
                    .toArray(String[]::new);
        }

        /** Java's own way to open a library does not give the system's reason. */
        @SuppressWarnings("restricted")
        private static Optional<String> problem(String library) {
            CFunction open = CFunction.of("dlopen", ADDRESS, ADDRESS, JAVA_INT);
            CFunction error = CFunction.of("dlerror", ADDRESS);
            // The JVM's own lookups during a first call would clear the reason.
            error.call();
            try (Arena arena = Arena.ofConfined()) {
                return open.call(arena.allocateFrom(library), RTLD_LAZY).equals(MemorySegment.NULL)
                        ? Optional.of("the driver " + library + " does not load: "
                                + ((MemorySegment) error.call())
                                        .reinterpret(Long.MAX_VALUE)
                                        .getString(0))
                        : Optional.empty();
            }
        }
    }

    public record DescribePlatform(int index) implements Job<DeviceInfo.Platform> {
        @Override
        public DeviceInfo.Platform run() {
            return Platforms.describe(index);
        }
    }

    public record ListDevices(int platform) implements Job<DeviceInfo[]> {
        @Override
        public DeviceInfo[] run() {
            return Platforms.devices(platform).stream().map(Device::info).toArray(DeviceInfo[]::new);
        }
    }
}
