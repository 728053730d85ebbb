package clgauge.devices.sensors;

import clgauge.common.SystemFiles;
import clgauge.devices.PciLink;
import clgauge.model.SensorReading;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads the sensors that Linux shows under /sys: hwmon, the counts of memory errors, and the link. */
final class LinuxSensors {
    private static final Set<String> PROCESSOR_MONITORS = Set.of("coretemp", "k10temp", "zenpower", "cpu_thermal");
    private static final Set<String> MEMORY_LABELS = Set.of("mem", "vram");

    private final Path sys;
    private final Map<SensorReading.Sensor, Double> values;

    /** Adds what it finds under {@code sys} to {@code values}. */
    LinuxSensors(Path sys, Map<SensorReading.Sensor, Double> values) {
        this.sys = sys;
        this.values = values;
    }

    void readCard(String pciAddress) {
        Path card = sys.resolve("bus/pci/devices").resolve(pciAddress);
        for (Path monitor : children(card.resolve("hwmon"), "hwmon\\d+")) {
            readTemperatures(monitor);
            put(
                    SensorReading.Sensor.POWER_W,
                    SystemFiles.read(monitor.resolve("power1_average"))
                            .or(() -> SystemFiles.read(monitor.resolve("power1_input"))),
                    1e6);
            put(SensorReading.Sensor.CLOCK_MHZ, SystemFiles.read(monitor.resolve("freq1_input")), 1e6);
            put(SensorReading.Sensor.MEMORY_CLOCK_MHZ, SystemFiles.read(monitor.resolve("freq2_input")), 1e6);
        }
        put(SensorReading.Sensor.ECC_CORRECTED, SystemFiles.field(card.resolve("ras/umc_err_count"), "ce"), 1);
        put(SensorReading.Sensor.ECC_UNCORRECTED, SystemFiles.field(card.resolve("ras/umc_err_count"), "ue"), 1);
        PciLink.generation(card, "current")
                .ifPresent(generation -> values.put(SensorReading.Sensor.LINK_GENERATION, (double) generation));
        PciLink.generation(card, "max")
                .ifPresent(generation -> values.put(SensorReading.Sensor.BEST_LINK_GENERATION, (double) generation));
        put(SensorReading.Sensor.LINK_WIDTH, SystemFiles.read(card.resolve("current_link_width")), 1);
        put(SensorReading.Sensor.BEST_LINK_WIDTH, SystemFiles.read(card.resolve("max_link_width")), 1);
    }

    void readProcessor() {
        children(sys.resolve("class/hwmon"), "hwmon\\d+").stream()
                .filter(monitor -> PROCESSOR_MONITORS.contains(
                        SystemFiles.read(monitor.resolve("name")).orElse("")))
                .forEach(this::readTemperatures);
        for (Path controller : children(sys.resolve("devices/system/edac/mc"), "mc\\d+")) {
            number(SystemFiles.read(controller.resolve("ce_count")))
                    .ifPresent(count -> values.merge(SensorReading.Sensor.ECC_CORRECTED, count, Double::sum));
            number(SystemFiles.read(controller.resolve("ue_count")))
                    .ifPresent(count -> values.merge(SensorReading.Sensor.ECC_UNCORRECTED, count, Double::sum));
        }
    }

    /** The hottest spot counts, since that is the one that makes a chip slow down. */
    private void readTemperatures(Path monitor) {
        for (Path input : children(monitor, "temp\\d+_input")) {
            String label = SystemFiles.read(input.resolveSibling(
                            String.valueOf(input.getFileName()).replace("input", "label")))
                    .orElse("");
            put(
                    MEMORY_LABELS.contains(label)
                            ? SensorReading.Sensor.MEMORY_TEMPERATURE_C
                            : SensorReading.Sensor.TEMPERATURE_C,
                    SystemFiles.read(input),
                    1e3);
        }
    }

    private void put(SensorReading.Sensor sensor, Optional<String> text, double perUnit) {
        number(text).ifPresent(value -> values.merge(sensor, value / perUnit, Math::max));
    }

    private static Optional<Double> number(Optional<String> text) {
        return text.filter(digits -> digits.matches("-?\\d+")).map(Double::valueOf);
    }

    private static List<Path> children(Path folder, String names) {
        return Stream.ofNullable(folder.toFile().list())
                .flatMap(Stream::of)
                .filter(name -> name.matches(names))
                .map(folder::resolve)
                .toList();
    }
}
