package clgauge.bench.transfer;

import clgauge.bench.EventClock;
import clgauge.common.Sizes;
import clgauge.harness.worker.Initializer;
import clgauge.opencl.Event;
import clgauge.opencl.Queue;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Moves data through one lane, and also times that on the device's clock. */
public abstract class SingleTransfer<L extends Lane> extends Transfer {
    L lane;

    @Initializer
    final void open(Direction<L> direction, String size) {
        lane = addLane(direction, port(queue), Sizes.parse(size));
    }

    /** Moves one chunk. */
    void transfer(Queue on, Lane.Chunk chunk, @Nullable Event event) {
        lane.move(on, chunk, true, event);
    }

    /** Does the operation that is timed. */
    final void transferAll() {
        for (Lane.Chunk chunk : lane.chunks) {
            transfer(queue, chunk, null);
        }
    }

    final void transferAllAndFinish() {
        transferAll();
        queue.finish();
    }

    /** Events can slow a queue, so the device's time comes from a queue and a pass of their own. */
    @Override
    protected void passOnDeviceClock(Duration time) {
        try (Queue profiling = context.profilingQueue()) {
            beforeIteration();
            EventClock.measure(device(), notes, time, clock -> {
                beforeOperation();
                for (Lane.Chunk chunk : lane.chunks) {
                    clock.time(event -> transfer(profiling, chunk, event));
                }
                afterOperation();
            });
            afterIteration();
        }
    }
}
