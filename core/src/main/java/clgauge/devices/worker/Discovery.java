package clgauge.devices.worker;

import clgauge.common.UserError;
import clgauge.opencl.Device;
import clgauge.opencl.DeviceInfo;
import clgauge.opencl.Platforms;
import clgauge.process.Job;
import clgauge.process.JobFailure;
import clgauge.process.Scratch;

/** Holds the jobs that ask the drivers what they have. */
public final class Discovery {
    private Discovery() {}

    public record CountPlatforms() implements Job<Integer> {
        @Override
        public Integer run() throws JobFailure {
            try {
                return Platforms.count();
            } catch (UnsatisfiedLinkError e) {
                if (Platforms.meansNoLibrary(e)) {
                    throw new JobFailure(JobFailure.Kind.FAILED, "no OpenCL library is installed");
                }
                throw new UserError("cannot unpack and load JOCL's native library in "
                        + Scratch.inherited().getParent()
                        + ": the disk is full, files are limited in size, or the folder is mounted noexec;"
                        + " choose another with java -Djava.io.tmpdir=DIR");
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
