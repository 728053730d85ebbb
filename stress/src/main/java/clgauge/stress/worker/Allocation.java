package clgauge.stress.worker;

import clgauge.opencl.HostMemory;
import clgauge.opencl.MemoryObject;
import clgauge.opencl.Resource;
import clgauge.stress.settings.StressTest;

/** One object under test, seen as a run of bytes. Each kind of object is one subclass. */
abstract class Allocation implements Resource {
    /**
     * Says how one kernel takes many objects of a kind, with {@code #} for each one's number. The statement puts the
     * object's first word into {@code words[#]}, which holds what that word should be.
     */
    record Touch(String parameter, String statement, long mostObjects) {}

    final SweepKernels kernels;
    final StressDevice device;
    private final int number;
    private final long bytes;

    Allocation(SweepKernels kernels, int number, long bytes) {
        this.kernels = kernels;
        this.device = kernels.device;
        this.number = number;
        this.bytes = bytes;
    }

    static Allocation of(SweepKernels kernels, StressTest.Kind kind, int number, long bytes) {
        return switch (kind) {
            case BUFFER -> new BufferAllocation(kernels, number, bytes);
            case READ_IMAGE -> new ReadOnlyImage(kernels, number, bytes);
            case WRITE_IMAGE -> new WriteOnlyImage(kernels, number, bytes);
        };
    }

    final int number() {
        return number;
    }

    final long bytes() {
        return bytes;
    }

    abstract MemoryObject memory();

    abstract Touch touch();

    abstract void write(long offset, HostMemory source, boolean blocking);

    abstract void read(long offset, HostMemory destination, boolean blocking);

    /** Returns whether one step may both check and write. If not, each step does only one of them. */
    abstract boolean checksAndWritesAtOnce();

    abstract void enqueue(Step step);

    /** Enqueues the driver's own copy between two ranges that do not overlap. */
    abstract void copy(long from, long to, long length);

    /** Enqueues a read whose only purpose is to fill the caches. */
    abstract void pull(long offset, long length);

    @Override
    public final void close() {
        memory().close();
    }
}
