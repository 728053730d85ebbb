package clgauge.bench.device;

import clgauge.common.Sizes;
import clgauge.common.Text;
import clgauge.opencl.Buffer;
import clgauge.opencl.Kernel;
import clgauge.pattern.DataPattern;
import clgauge.pattern.worker.PatternFiller;
import java.util.stream.LongStream;

/** Measures a kernel of memory.cl, which reads a known pattern and sums it. */
public abstract class MemoryReading extends KernelRate {
    private final DataPattern pattern = new DataPattern(1);

    protected final Kernel kernel(String name, int width) {
        String source = "#define IS_" + name + "\n#define WIDTH " + width + "\n"
                + Text.resource(MemoryReading.class, "memory.cl");
        return freshKernel(source, name);
    }

    protected final Buffer filled(long bytes) {
        Buffer buffer = resources.own(context.buffer(bytes));
        resources.own(new PatternFiller(helpers.build(DataPattern.source()))).fill(queue, buffer, pattern);
        return buffer;
    }

    /**
     * Sums the 32-bit words in the pattern's first {@code bytes}. That takes a second for a large buffer, so a run
     * does it once.
     */
    protected final int sum(long bytes) {
        return oncePerRun(Integer.class, () -> (int) LongStream.range(0, Math.ceilDiv(bytes, Sizes.MIB))
                .parallel()
                .map(part -> sum(part * Sizes.MIB, Math.min(bytes, (part + 1) * Sizes.MIB)))
                .sum());
    }

    protected final long sum(long from, long to) {
        long sum = 0;
        for (long index = from / Long.BYTES; index < to / Long.BYTES; index++) {
            long word = pattern.word(index);
            sum += word + (word >>> 32);
        }
        return sum;
    }

    @Override
    protected int mostEffort() {
        return 0;
    }

    @Override
    protected String rateUnit() {
        return "GB/s";
    }
}
