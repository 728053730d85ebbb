package clgauge.opencl;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Describes the shape of a launch. A null local size or offset is left to the driver. */
public final class WorkSize {
    final long[] global;
    final long @Nullable [] local;
    final long @Nullable [] offset;

    public WorkSize(long[] global, long @Nullable [] local, long @Nullable [] offset) {
        this.global = global;
        this.local = local;
        this.offset = offset;
    }

    public static WorkSize of(long items) {
        return new WorkSize(new long[] {items}, null, null);
    }

    /** Rounds {@code items} up to whole groups, so the kernel must ignore the excess. */
    public static WorkSize inGroups(long items, long groupSize) {
        return new WorkSize(new long[] {Math.ceilDiv(items, groupSize) * groupSize}, new long[] {groupSize}, null);
    }

    @Override
    public String toString() {
        return "global " + Arrays.toString(global) + (local == null ? "" : ", local " + Arrays.toString(local));
    }
}
