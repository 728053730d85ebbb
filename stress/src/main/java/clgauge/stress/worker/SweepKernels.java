package clgauge.stress.worker;

import static java.util.stream.Collectors.joining;

import clgauge.common.Text;
import clgauge.opencl.Buffer;
import clgauge.opencl.DeviceInfo;
import clgauge.opencl.Kernel;
import clgauge.opencl.MemoryObject;
import clgauge.opencl.Resource;
import clgauge.opencl.WorkSize;
import clgauge.pattern.DataPattern;
import clgauge.stress.memory.Content;
import clgauge.stress.memory.Patterns;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Builds and launches {@code sweep.cl} for each kind of object. */
final class SweepKernels implements Resource {
    /** Holds the OpenCL C that makes the kernel fit one kind of object, and the 64-bit words in each of its accesses. */
    record Access(int width, String memory, String load, String store) {}

    private static final int BYTES_PER_ITEM = 64;
    private static final String SOURCE = Text.resource(SweepKernels.class, "sweep.cl");

    final StressDevice device;
    final DeviceReport report;

    /** Data passes through this where no kernel may touch an image, and it takes the {@code pull} kernel's store. */
    final Buffer staging;

    private final Map<Access, Kernel> kernels = new HashMap<>();

    SweepKernels(StressDevice device, long stagingBytes) {
        this.device = device;
        staging = device.context.buffer(stagingBytes);
        try {
            report = new DeviceReport(device);
        } catch (RuntimeException refused) {
            staging.close();
            throw refused;
        }
    }

    /** A card reads fastest 16 bytes at a time from neighbouring work-items, and a processor a whole cache line at once. */
    Access bufferAccess() {
        return new Access(
                device.context.device().type() == DeviceInfo.Type.CPU ? 8 : 2,
                "global WORDS* memory",
                "memory[((word) - geometry) / WIDTH]",
                "memory[((word) - geometry) / WIDTH] = value");
    }

    /** Enqueues a part of a step on the staging buffer, which holds the object's bytes from {@code offset} on. */
    void launchOnStaging(Step step, long offset, long length) {
        launch(bufferAccess(), staging, offset / Long.BYTES, step, offset, length);
    }

    /** Enqueues a part of a step. {@code geometry} is the index of a buffer's first word, or the logarithm of an image's width. */
    void launch(Access access, MemoryObject memory, long geometry, Step step, long offset, long length) {
        Kernel kernel = kernels.computeIfAbsent(access, this::build);
        kernel.with(
                memory,
                geometry,
                offset / Long.BYTES,
                step.offset() / Long.BYTES,
                encode(step.held(), step),
                encode(step.next(), step),
                step.order() == Step.Order.DOWN ? 1 : 0,
                step.order() == Step.Order.UP_WRITING_CHANGES ? 1 : 0,
                DeviceReport.bucketShift(step),
                step.keep(),
                report.forLaunch());
        device.queue.launch(kernel, WorkSize.inGroups(length / BYTES_PER_ITEM, kernel.groupSize()));
    }

    private Kernel build(Access access) {
        String cases = IntStream.range(0, Patterns.ALL.size())
                .mapToObj(index -> "case " + (index + 1) + ": value = "
                        + Patterns.ALL.get(index).expression() + "; break;")
                .collect(joining(" "));
        return device.kernel(
                "sweep",
                DataPattern.source() + DeviceReport.MACROS + "#define WIDTH " + access.width() + "\n#define MEMORY "
                        + access.memory() + "\n#define LOAD(word) " + access.load() + "\n#define STORE(word, value) "
                        + access.store() + "\n#define PATTERN_CASES " + cases + "\n" + SOURCE);
    }

    private static byte[] encode(@Nullable Content content, Step step) {
        ByteBuffer fields = ByteBuffer.allocate(4 * Long.BYTES).order(ByteOrder.nativeOrder());
        if (content != null) {
            fields.putLong(2L * (Patterns.ALL.indexOf(content.pattern()) + 1) + (content.inverted() ? 1 : 0))
                    .putLong(content.key())
                    .putLong(content.variant())
                    .putLong(content.origin(step.object().number()));
        }
        return fields.array();
    }

    @Override
    public void close() {
        report.close();
        staging.close();
    }
}
