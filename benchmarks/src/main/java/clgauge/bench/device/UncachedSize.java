package clgauge.bench.device;

import clgauge.bench.Totals;
import clgauge.common.Sizes;
import clgauge.opencl.Buffer;
import clgauge.opencl.Context;
import clgauge.opencl.DeviceInfo;
import clgauge.opencl.Kernel;
import clgauge.opencl.Program;
import clgauge.opencl.Queue;
import clgauge.opencl.WorkSize;
import clgauge.pattern.DataPattern;
import clgauge.pattern.worker.PatternFiller;

/** Finds by measuring how large a buffer must be before no cache helps to read it. {@code reader} takes the totals and the buffer. */
record UncachedSize(Context context, Queue queue, Kernel reader, long bytesPerItem) {
    /** A size that reads this much faster than the largest is being helped by a cache. */
    private static final double CACHED_GAIN = 1.05;

    private static final int LAUNCHES = 3;

    static final long LEAST_BYTES = 256 * Sizes.MIB;

    /** Returns a size far beyond the cache, as memory allows. It is a power of two, so work-items share it evenly. */
    static long assumed(DeviceInfo device, long most) {
        DeviceInfo.Limits limits = device.limits();
        // Only a processor is known to report its last level of cache.
        long wanted =
                device.type() == DeviceInfo.Type.CPU ? Math.max(LEAST_BYTES, 4 * limits.globalCache()) : 4 * Sizes.GIB;
        return Long.highestOneBit(
                Math.min(Math.min(wanted, most), Math.min(limits.maxAllocation(), limits.globalMemory() / 8)));
    }

    /** Returns the least size that reads no faster than {@code largest} does. */
    long between(long largest, Program pattern) {
        try (Buffer all = context.buffer(largest);
                Totals totals = new Totals(context, queue, largest / bytesPerItem);
                PatternFiller filler = new PatternFiller(pattern)) {
            filler.fill(queue, all, DataPattern.random());
            reader.with(totals.buffer(), all);
            double uncached = rate(largest);
            long size = largest;
            while (size > LEAST_BYTES && rate(size / 2) <= CACHED_GAIN * uncached) {
                size /= 2;
            }
            return size;
        }
    }

    /** Returns the best of a few launches. It only chooses a size, and is no figure. */
    private double rate(long bytes) {
        double best = 0;
        for (int launch = 0; launch < LAUNCHES; launch++) {
            long start = System.nanoTime();
            queue.launch(reader, WorkSize.inGroups(bytes / bytesPerItem, reader.groupSize()));
            queue.finish();
            best = Math.max(best, (double) bytes / (double) (System.nanoTime() - start));
        }
        return best;
    }
}
