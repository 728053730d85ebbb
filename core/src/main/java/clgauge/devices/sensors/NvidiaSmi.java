package clgauge.devices.sensors;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import clgauge.model.SensorReading;
import clgauge.opencl.DeviceInfo;
import clgauge.opencl.Driver;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Asks {@code nvidia-smi} about one card. */
final class NvidiaSmi {
    /** A query takes some 40 ms on a healthy card, and may never end on a hung one. */
    private static final Duration PATIENCE = Duration.ofSeconds(5);

    private static final Map<String, SensorReading.Sensor> FIELDS = new TreeMap<>(Map.ofEntries(
            Map.entry("temperature.gpu", SensorReading.Sensor.TEMPERATURE_C),
            Map.entry("temperature.memory", SensorReading.Sensor.MEMORY_TEMPERATURE_C),
            Map.entry("power.draw", SensorReading.Sensor.POWER_W),
            Map.entry("clocks.current.sm", SensorReading.Sensor.CLOCK_MHZ),
            Map.entry("clocks.current.memory", SensorReading.Sensor.MEMORY_CLOCK_MHZ),
            Map.entry("ecc.errors.corrected.volatile.total", SensorReading.Sensor.ECC_CORRECTED),
            Map.entry("ecc.errors.uncorrected.volatile.total", SensorReading.Sensor.ECC_UNCORRECTED),
            Map.entry("pcie.link.gen.current", SensorReading.Sensor.LINK_GENERATION),
            Map.entry("pcie.link.width.current", SensorReading.Sensor.LINK_WIDTH),
            Map.entry("pcie.link.gen.max", SensorReading.Sensor.BEST_LINK_GENERATION),
            Map.entry("pcie.link.width.max", SensorReading.Sensor.BEST_LINK_WIDTH)));

    /** Newer drivers call this field clocks_event_reasons, and still take the older name. */
    private static final String THROTTLE_FIELD = "clocks_throttle_reasons.active";

    /** These are NVML's bits. It sets the general one for the hardware beside those for heat and the supply. */
    private static final Map<SensorReading.Throttle, Long> THROTTLE_BITS = Map.of(
            SensorReading.Throttle.POWER_LIMIT,
            0x4L,
            SensorReading.Throttle.HARDWARE,
            0x8L,
            SensorReading.Throttle.HEAT,
            0x60L,
            SensorReading.Throttle.POWER_SUPPLY,
            0x80L);

    private final List<String> program;

    /** {@code program} is the command up to its query. */
    NvidiaSmi(List<String> program) {
        this.program = program;
    }

    /** Returns nothing for another maker's device. */
    static Optional<NvidiaSmi> of(DeviceInfo device) {
        return Optional.ofNullable(device.pciAddress())
                .filter(_ -> Driver.madeByNvidia(device))
                .map(address -> new NvidiaSmi(List.of("nvidia-smi", "--id=" + address)));
    }

    /** A field that the card lacks is printed as words, and is left out. */
    void readInto(Map<SensorReading.Sensor, Double> values, Set<SensorReading.Throttle> throttles) {
        List<String> names = Stream.concat(FIELDS.keySet().stream(), Stream.of(THROTTLE_FIELD))
                .toList();
        List<String> cells = query(names)
                .map(line -> List.of(line.strip().split(", *", -1)))
                .filter(found -> found.size() == names.size())
                .orElse(List.of());
        for (int index = 0; index < cells.size(); index++) {
            String cell = cells.get(index);
            SensorReading.Sensor sensor = FIELDS.get(names.get(index));
            if (sensor != null && cell.matches("\\d+(\\.\\d+)?")) {
                values.put(sensor, Double.valueOf(cell));
            } else if (sensor == null && cell.matches("0x\\p{XDigit}{1,16}")) {
                long active = Long.parseUnsignedLong(cell.substring(2), 16);
                THROTTLE_BITS.keySet().stream()
                        .filter(reason -> (active & requireNonNull(THROTTLE_BITS.get(reason))) != 0)
                        .forEach(throttles::add);
            }
        }
    }

    /** Returns nothing if the program is absent, fails or hangs. */
    Optional<String> query(List<String> fields) {
        List<String> command = new ArrayList<>(program);
        command.addAll(List.of("--query-gpu=" + String.join(",", fields), "--format=csv,noheader,nounits"));
        try {
            Process process =
                    new ProcessBuilder(command).redirectErrorStream(true).start();
            try {
                return process.waitFor(PATIENCE) && process.exitValue() == 0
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
