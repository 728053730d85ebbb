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
    MAPPED,
    /** This is the same, where the buffer was made with {@code CL_MEM_ALLOC_HOST_PTR}. */
    MAPPED_PINNED;

    boolean isMapped() {
        return this == MAPPED || this == MAPPED_PINNED;
    }

    static HostKind of(String name) {
        return Text.constant(HostKind.class, name).orElseThrow();
    }

    HostMemory allocate(Context context, Queue queue, int size) {
        return switch (this) {
            case PAGEABLE, MAPPED, MAPPED_PINNED -> HostMemory.pageable(size);
            case PINNED -> HostMemory.pinned(context, queue, size);
            case HEAP -> HostMemory.heap(new byte[size]);
        };
    }
}
