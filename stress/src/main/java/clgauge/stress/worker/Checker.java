package clgauge.stress.worker;

import clgauge.common.WrongDataException;
import clgauge.opencl.Buffer;
import clgauge.opencl.HostMemory;
import clgauge.opencl.Kernel;
import clgauge.opencl.MemoryObject;
import clgauge.opencl.Resource;
import clgauge.opencl.WorkSize;
import clgauge.pattern.DataPattern;
import clgauge.pattern.worker.PatternFiller;
import java.nio.ByteBuffer;

/** Launches the check kernels, and reads what they found. */
final class Checker implements Resource {
    private static final int REPORT_BYTES = 24;

    private final StressDevice device;
    private final Buffer report;
    private int launches;

    Checker(StressDevice device) {
        this.device = device;
        report = device.context.buffer(REPORT_BYTES);
        device.queue.write(report, 0, HostMemory.heap(new byte[REPORT_BYTES]));
    }

    /** {@code geometry} is the kernel's second argument: a buffer's first block, or the log of an image's width. */
    void launch(Kernel kernel, MemoryObject memory, long geometry, DataPattern pattern, long offset, long bytes) {
        long blocks = bytes / PatternFiller.BLOCK;
        kernel.with(memory, geometry, pattern.key(), offset / PatternFiller.BLOCK, blocks, report);
        device.queue.launch(kernel, WorkSize.inGroups(blocks, kernel.groupSize()));
        launches++;
    }

    /** Throws unless every launch so far has run, and found nothing wrong. */
    void requireClean(String object, DataPattern pattern) {
        HostMemory host = HostMemory.heap(new byte[REPORT_BYTES]);
        device.queue.read(report, 0, host);
        ByteBuffer fields = host.bytes();
        if (fields.getInt(4) != 0) {
            long word = fields.getLong(8);
            throw DataPattern.mismatch(object, word * Long.BYTES, pattern.word(word), fields.getLong(16));
        } else if (fields.getInt(0) != launches) {
            throw new WrongDataException(object + ": " + launches + " launches of the check kernel were expected, and "
                    + fields.getInt(0) + " ran");
        }
    }

    @Override
    public void close() {
        report.close();
    }
}
