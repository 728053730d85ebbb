package clgauge.stress.worker;

import clgauge.opencl.Buffer;
import clgauge.opencl.HostMemory;
import clgauge.pattern.DataPattern;

/** A plain buffer, which kernels both write and read. */
final class BufferAllocation extends Allocation {
    private final Buffer buffer;

    BufferAllocation(StressDevice device, long bytes) {
        super(device, bytes);
        buffer = device.context.buffer(bytes);
    }

    @Override
    Buffer memory() {
        return buffer;
    }

    @Override
    Touch touch() {
        return new Touch("global const ulong* object#", "words[#] = object#[0];", Long.MAX_VALUE);
    }

    @Override
    void write(long offset, HostMemory source, boolean blocking) {
        device.queue.write(buffer, offset, source, blocking, null);
    }

    @Override
    void read(long offset, HostMemory destination, boolean blocking) {
        device.queue.read(buffer, offset, destination, blocking, null);
    }

    @Override
    void fill(DataPattern pattern, long offset, long length, Buffer staging) {
        device.filler.fill(device.queue, buffer, pattern, offset, length);
    }

    @Override
    void check(Checker checker, DataPattern pattern, long offset, long length, Buffer staging) {
        checker.launch(device.bufferCheck(), buffer, 0, pattern, offset, length);
    }
}
