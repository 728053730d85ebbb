package clgauge.model;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Names the part of the machine that limits a case's speed, and so the yardstick that its figure drifts with. */
public enum Bound {
    HOST_PROCESSOR(Yardstick.PROCESSOR),
    HOST_MEMORY(Yardstick.MEMORY),
    /** A small command to a CPU driver spends its time waking the driver's threads. */
    HOST_SCHEDULER(Yardstick.WAKING),
    LINK(null),
    DEVICE(null);

    private final @Nullable Yardstick yardstick;

    Bound(@Nullable Yardstick yardstick) {
        this.yardstick = yardstick;
    }

    /** Returns nothing if no yardstick follows this part of the machine. */
    public Optional<Yardstick> yardstick() {
        return Optional.ofNullable(yardstick);
    }
}
