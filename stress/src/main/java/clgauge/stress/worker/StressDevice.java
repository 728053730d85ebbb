package clgauge.stress.worker;

import clgauge.common.Text;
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
    private static final String KERNELS = Text.resource(StressDevice.class, "stress.cl");

    private static final Map<DeviceInfo, StressDevice> OPEN = new HashMap<>();

    final Context context;
    final Queue queue;
    final PatternFiller filler;

    final HelperPrograms programs;

    private final Map<String, Kernel> kernels = new HashMap<>();

    private StressDevice(DeviceInfo device) {
        context = new Context(Platforms.find(device));
        queue = context.queue();
        programs = new HelperPrograms(context);
        filler = new PatternFiller(programs.build(DataPattern.source() + KERNELS));
    }

    static StressDevice on(DeviceInfo device) {
        return OPEN.computeIfAbsent(device, StressDevice::new);
    }

    DeviceInfo.Limits limits() {
        return context.device().limits();
    }

    Kernel bufferCheck() {
        return generated("check", KERNELS);
    }

    /** A kernel of {@code stress.cl} that only devices with images can build. */
    Kernel imageKernel(String name) {
        return generated(name, "#define IMAGES\n" + KERNELS);
    }

    Kernel generated(String name, String source) {
        return kernels.computeIfAbsent(
                name + source,
                unseen -> programs.build(DataPattern.source() + source).kernel(name));
    }

    /** A trivial job: whether the device still answers. */
    public record Probe(DeviceInfo info) implements Job<Signal> {
        @Override
        public Signal run() {
            StressDevice device = on(info);
            try (Buffer buffer = device.context.buffer(PatternFiller.BLOCK)) {
                device.filler.fill(device.queue, buffer, DataPattern.random());
                device.queue.read(buffer, 0, HostMemory.pageable(PatternFiller.BLOCK));
            }
            return Signal.DONE;
        }
    }
}
