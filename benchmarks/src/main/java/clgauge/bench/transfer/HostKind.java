package clgauge.bench.transfer;

import clgauge.common.Text;
import clgauge.opencl.Context;
import clgauge.opencl.HostMemory;
import clgauge.opencl.Queue;

/** Lists the kinds of host memory, as the {@code host} parameter names them. */
public enum HostKind {
    PAGEABLE,
    PINNED,
    HEAP,
    /** This is pageable memory that is copied to or from a mapping. */
    MAPPED;

    static HostKind of(String name) {
        return Text.constant(HostKind.class, name).orElseThrow();
    }

    HostMemory allocate(Context context, Queue queue, int size) {
        return switch (this) {
            case PAGEABLE, MAPPED -> HostMemory.pageable(size);
            case PINNED -> HostMemory.pinned(context, queue, size);
            case HEAP -> HostMemory.heap(new byte[size]);
        };
    }
}
