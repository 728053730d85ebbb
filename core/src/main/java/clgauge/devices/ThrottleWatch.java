package clgauge.devices;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import clgauge.opencl.DeviceInfo;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * Tells whether heat or its power supply slowed a card, from the counters that nvidia-smi keeps. Running at the power
 * limit does not count, as that is a card's true sustained speed. For other cards and older drivers it sees nothing.
 */
public final class ThrottleWatch {
    private static final String COUNTERS = Stream.of(
                    "sw_thermal_slowdown", "hw_thermal_slowdown", "hw_power_brake_slowdown")
            .map(reason -> "clocks_event_reasons_counters." + reason)
            .collect(joining(","));

    /** The query takes some 40 ms on a healthy card, and may never end on a hung one. */
    private static final int PATIENCE_SECONDS = 5;

    private final List<String> command;
    private Optional<String> counters;

    public static ThrottleWatch of(DeviceInfo device) {
        return new ThrottleWatch(
                device.vendor().contains("NVIDIA") && device.pciAddress() != null
                        ? List.of(
                                "nvidia-smi",
                                "--id=" + device.pciAddress(),
                                "--query-gpu=" + COUNTERS,
                                "--format=csv,noheader,nounits")
                        : List.of());
    }

    ThrottleWatch(List<String> command) {
        this.command = command;
        counters = command.isEmpty() ? Optional.empty() : query();
    }

    /** Whether the card was slowed at any time since the last call. */
    public boolean wasThrottled() {
        Optional<String> before = counters;
        counters = before.flatMap(answered -> query());
        return counters.isPresent() && !counters.equals(before);
    }

    private Optional<String> query() {
        try {
            Process process =
                    new ProcessBuilder(command).redirectErrorStream(true).start();
            try {
                return process.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS) && process.exitValue() == 0
                        ? Optional.of(new String(process.getInputStream().readAllBytes(), UTF_8))
                        : Optional.empty();
            } finally {
                process.destroyForcibly();
            }
        } catch (IOException notInstalled) {
            return Optional.empty();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }
}
