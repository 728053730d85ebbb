package clgauge.stress.worker;

import clgauge.common.Sizes;
import clgauge.devices.FreeMemory;
import clgauge.opencl.Buffer;
import clgauge.opencl.DeviceInfo;
import clgauge.pattern.DataPattern;
import clgauge.pattern.worker.PatternFiller;
import clgauge.process.Job;
import clgauge.stress.capacity.Layout;
import java.util.Collections;
import java.util.List;

/**
 * Finds whether a device that says it shares the host's memory has memory set aside for it, as an APU can. It fills a quarter of
 * the device, and looks whether the host lost that much.
 */
public record CarveOutProbe(DeviceInfo info) implements Job<Boolean> {
    /** Less than this would be lost among what other programs take and give back. */
    private static final long LEAST_BYTES = 128 * Sizes.MIB;

    @Override
    public Boolean run() {
        StressDevice device = StressDevice.on(info);
        long bytes = Layout.wholeMebibytes(Collections.min(List.of(
                info.limits().globalMemory() / 4, info.limits().maxAllocation(), FreeMemory.usableBytes() / 2)));
        if (bytes < LEAST_BYTES) {
            return false;
        }
        try (PatternFiller filler = new PatternFiller(device.programs.build(DataPattern.source()))) {
            long free = FreeMemory.bytes();
            long resident = HostWatch.resident();
            try (Buffer buffer = device.context.buffer(bytes)) {
                filler.fill(device.queue, buffer, DataPattern.random());
                device.queue.finish();
                return Math.max(free - FreeMemory.bytes(), HostWatch.resident() - resident) < bytes / 2;
            }
        }
    }
}
