package clgauge.stress.worker;

import clgauge.opencl.Buffer;
import clgauge.opencl.HostMemory;
import clgauge.opencl.MemoryObject;
import clgauge.opencl.Resource;
import clgauge.pattern.DataPattern;
import clgauge.stress.settings.StressTest;

/** One object under test, seen as a run of bytes. Each kind of object is one subclass. */
abstract class Allocation implements Resource {
    /**
     * Says how one kernel takes many objects of a kind, with {@code #} for each one's number. The statement puts the
     * object's first word into {@code words[#]}, which holds its pattern's key.
     */
    record Touch(String parameter, String statement, long mostObjects) {}

    final StressDevice device;
    private final long bytes;

    Allocation(StressDevice device, long bytes) {
        this.device = device;
        this.bytes = bytes;
    }

    static Allocation of(StressDevice device, StressTest.Kind kind, long bytes) {
        return switch (kind) {
            case BUFFER -> new BufferAllocation(device, bytes);
            case READ_IMAGE -> new ReadOnlyImage(device, bytes);
            case WRITE_IMAGE -> new WriteOnlyImage(device, bytes);
        };
    }

    final long bytes() {
        return bytes;
    }

    abstract MemoryObject memory();

    abstract Touch touch();

    abstract void write(long offset, HostMemory source, boolean blocking);

    abstract void read(long offset, HostMemory destination, boolean blocking);

    /** Enqueues a fill on the device, through {@code staging} if no kernel may write the object. */
    abstract void fill(DataPattern pattern, long offset, long length, Buffer staging);

    /** Enqueues a check on the device, through {@code staging} if no kernel may read the object. */
    abstract void check(Checker checker, DataPattern pattern, long offset, long length, Buffer staging);

    @Override
    public final void close() {
        memory().close();
    }
}
