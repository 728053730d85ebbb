package clgauge.stress.worker;

import clgauge.common.Text;
import clgauge.opencl.Buffer;
import clgauge.opencl.HostMemory;
import clgauge.opencl.Kernel;
import clgauge.opencl.WorkSize;

/** A plain buffer, which kernels both write and read. */
final class BufferAllocation extends Allocation {
    private static final String PULL = Text.resource(BufferAllocation.class, "pull.cl");
    private static final int BYTES_PER_PULL = 16;

    private final Buffer buffer;

    BufferAllocation(SweepKernels kernels, int number, long bytes) {
        super(kernels, number, bytes);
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
    boolean checksAndWritesAtOnce() {
        return true;
    }

    @Override
    void enqueue(Step step) {
        kernels.launch(kernels.bufferAccess(), buffer, 0, step, step.offset(), step.length());
    }

    @Override
    void copy(long from, long to, long length) {
        device.queue.copyWithin(buffer, from, to, length);
    }

    @Override
    void pull(long offset, long length) {
        Kernel pull = device.kernel("pull", PULL).with(buffer, offset / BYTES_PER_PULL, kernels.staging);
        device.queue.launch(pull, WorkSize.inGroups(length / BYTES_PER_PULL, pull.groupSize()));
    }
}
