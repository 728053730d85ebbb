package clgauge.stress.worker;

import clgauge.opencl.Buffer;
import clgauge.opencl.Context;
import clgauge.opencl.DeviceInfo;
import clgauge.opencl.HostMemory;
import clgauge.opencl.Kernel;
import clgauge.opencl.Platforms;
import clgauge.opencl.Queue;
import clgauge.opencl.cache.HelperPrograms;
import clgauge.pattern.DataPattern;
import clgauge.pattern.worker.PatternFiller;
import clgauge.process.Job;
import clgauge.process.Signal;
import java.util.HashMap;
import java.util.Map;

/** The worker's context and kernels, which it keeps from one attempt to the next. */
public final class StressDevice {

    private static final Map<DeviceInfo, StressDevice> OPEN = new HashMap<>();

    final Context context;
    final Queue queue;

    final HelperPrograms programs;

    private final Map<String, Kernel> kernels = new HashMap<>();

    private StressDevice(DeviceInfo device) {
        context = new Context(Platforms.find(device));
        queue = context.queue();
        programs = new HelperPrograms(context);
    }

    static StressDevice on(DeviceInfo device) {
        return OPEN.computeIfAbsent(device, StressDevice::new);
    }

    DeviceInfo.Limits limits() {
        return context.device().limits();
    }

    Kernel kernel(String name, String source) {
        return kernels.computeIfAbsent(
                name + source, _ -> programs.build(source).kernel(name));
    }

    /** A trivial job: whether the device still answers. */
    public record Probe(DeviceInfo info) implements Job<Signal> {
        @Override
        public Signal run() {
            StressDevice device = on(info);
            try (Buffer buffer = device.context.buffer(PatternFiller.BLOCK);
                    PatternFiller filler = new PatternFiller(device.programs.build(DataPattern.source()))) {
                filler.fill(device.queue, buffer, DataPattern.random());
                device.queue.read(buffer, 0, HostMemory.pageable(PatternFiller.BLOCK));
            }
            return Signal.DONE;
        }
    }
}
