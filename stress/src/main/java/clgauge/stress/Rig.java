package clgauge.stress;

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
import clgauge.pattern.PatternFiller;
import clgauge.process.Job;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The worker's context and kernels, which it keeps from one attempt to the next. */
final class Rig {
    private static final String KERNELS = Text.resource(Rig.class, "stress.cl");

    private static @Nullable Rig open;

    final Context context;
    final Queue queue;
    final PatternFiller filler;

    final HelperPrograms programs;

    private final Map<String, Kernel> kernels = new HashMap<>();

    private Rig(DeviceInfo device) {
        context = new Context(Platforms.find(device));
        queue = context.queue();
        programs = new HelperPrograms(context);
        filler = new PatternFiller(programs.build(DataPattern.source() + KERNELS));
    }

    static Rig on(DeviceInfo device) {
        if (open == null) {
            open = new Rig(device);
        }
        return open;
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
    record Probe(DeviceInfo device) implements Job<Boolean> {
        @Override
        public Boolean run(Consumer<Serializable> updates) {
            Rig rig = on(device);
            try (Buffer buffer = rig.context.buffer(PatternFiller.BLOCK)) {
                rig.filler.fill(rig.queue, buffer, DataPattern.random());
                rig.queue.read(buffer, 0, HostMemory.pageable(PatternFiller.BLOCK));
            }
            return true;
        }
    }
}
