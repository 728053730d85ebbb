package clgauge.stress.worker;

import clgauge.stress.memory.Content;
import org.jspecify.annotations.Nullable;

/**
 * Describes what is done to one range of one object before the host next looks at the result.
 *
 * @param held is what to check for, or null to check nothing
 * @param next is what to write, or null to write nothing
 * @param keep is how many of the first wrong words must not be overwritten
 */
record Step(
        Allocation object,
        long offset,
        long length,
        @Nullable Content held,
        @Nullable Content next,
        Order order,
        int keep) {
    enum Order {
        UP,
        DOWN,
        UP_WRITING_CHANGES
    }

    static Step writing(Allocation object, long offset, long length, Content next) {
        return new Step(object, offset, length, null, next, Order.UP, 0);
    }

    static Step checking(Allocation object, long offset, long length, Content held) {
        return new Step(object, offset, length, held, null, Order.UP, 0);
    }
}
