package clgauge.devices.sensors;

import clgauge.opencl.DeviceInfo;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Tells whether heat or its power supply slowed a card, from the counters that nvidia-smi keeps. Running at the power
 * limit does not count, as that is a card's true sustained speed. For other cards and older drivers it sees nothing.
 */
public final class ThrottleWatch {
    private static final List<String> COUNTERS = Stream.of(
                    "sw_thermal_slowdown", "hw_thermal_slowdown", "hw_power_brake_slowdown")
            .map(reason -> "clocks_event_reasons_counters." + reason)
            .toList();

    private final Supplier<Optional<String>> query;
    private Optional<String> counters;

    public static ThrottleWatch of(DeviceInfo device) {
        return new ThrottleWatch(NvidiaSmi.of(device));
    }

    ThrottleWatch(Optional<NvidiaSmi> smi) {
        query = () -> smi.flatMap(card -> card.query(COUNTERS));
        counters = query.get();
    }

    /** Returns whether the card was slowed at any time since the last call. */
    public boolean wasThrottled() {
        Optional<String> before = counters;
        counters = before.flatMap(_ -> query.get());
        return counters.isPresent() && !counters.equals(before);
    }
}
