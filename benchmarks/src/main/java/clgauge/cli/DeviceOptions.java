package clgauge.cli;

import static java.util.Objects.requireNonNullElse;

import clgauge.common.Durations;
import clgauge.common.Text;
import clgauge.common.UserError;
import clgauge.devices.DeviceChoice;
import clgauge.devices.DeviceLock;
import clgauge.devices.Inventory;
import clgauge.opencl.DeviceInfo;
import clgauge.process.Child;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Holds the options that choose devices and bound the wait for their driver. */
final class DeviceOptions {
    /** A driver can take seconds to start, and this only has to catch one that hangs. */
    private static final Duration DISCOVERY_DEADLINE = Duration.ofSeconds(60);

    @Option(
            names = "--device",
            paramLabel = "WHICH",
            description =
                    "gpu, cpu, gpus, all, PLATFORM:DEVICE, or part of a name. Default: the first GPU, else the first device.")
    @Nullable
    String device;

    @Option(
            names = "--timeout",
            paramLabel = "SECONDS",
            description = "Kill a fork, attempt or test that takes longer. A time such as 10m serves too.")
    @Nullable
    String timeout;

    @Nullable
    Duration timeout() {
        if (timeout == null || Durations.isOne(timeout)) {
            return timeout == null ? null : Durations.parse(timeout);
        }
        double seconds = timeout.matches("[+]?\\d*\\.?\\d+([eE][+]?\\d)?") ? Double.parseDouble(timeout) : 0;
        if (!(seconds > 0 && seconds < 1e9)) {
            throw new UserError("--timeout must be a positive number of seconds, or a time such as 10m");
        }
        return Duration.ofMillis(Math.round(seconds * 1e3));
    }

    Duration timeoutOr(Duration usual) {
        return requireNonNullElse(timeout(), usual);
    }

    /** Returns these options with another choice of device, if one is given. */
    DeviceOptions choosing(@Nullable String other) {
        DeviceOptions options = new DeviceOptions();
        options.device = other == null ? device : other;
        options.timeout = timeout;
        return options;
    }

    Inventory discover() {
        try (Child child = Inventory.newChild()) {
            return discover(child);
        }
    }

    Inventory discover(Child child) {
        // A driver's start-up is not what a short --timeout is meant to catch.
        return Inventory.discover(
                child, Collections.max(List.of(timeoutOr(DISCOVERY_DEADLINE), Duration.ofSeconds(5))));
    }

    List<DeviceInfo> select(Inventory inventory) {
        inventory.requireDevice();
        if (device != null) {
            try {
                return DeviceChoice.select(inventory.devices(), device);
            } catch (UserError absent) {
                throw new UserError(
                        absent.status(),
                        String.join(
                                "; ",
                                Stream.concat(Stream.of(Text.message(absent)), inventory.problems().stream())
                                        .toList()));
            }
        }
        inventory.problems().forEach(problem -> System.err.println("warning: " + Text.printable(problem)));
        return List.of(DeviceChoice.byDefault(inventory.devices()));
    }

    static DeviceLock lock(DeviceInfo device) {
        return new DeviceLock(device, () -> System.err.println("Waiting for another run to finish with this device."));
    }

    void announce(DeviceInfo chosen) {
        String why = device != null
                ? ""
                : chosen.type() == DeviceInfo.Type.GPU ? ", the first GPU" : ", the first device, as there is no GPU";
        System.err.println("Device: " + Text.printable(chosen.label()) + why);
    }
}
