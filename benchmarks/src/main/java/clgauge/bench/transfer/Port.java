package clgauge.bench.transfer;

import clgauge.opencl.Buffer;
import clgauge.opencl.Context;
import clgauge.opencl.Queue;
import clgauge.pattern.DataPattern;
import clgauge.pattern.worker.PatternFiller;

/** Holds a queue on a device, and the kernel that writes known data there. */
record Port(Context context, Queue queue, PatternFiller filler) {
    /** Writes new data, of which the driver can hold no copy anywhere else, and returns it. */
    DataPattern fill(Buffer buffer) {
        DataPattern pattern = DataPattern.random();
        filler.fill(queue, buffer, pattern);
        queue.finish();
        return pattern;
    }
}
