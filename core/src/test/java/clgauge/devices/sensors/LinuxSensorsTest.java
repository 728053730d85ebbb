package clgauge.devices.sensors;

import static org.assertj.core.api.Assertions.assertThat;

import clgauge.common.AtomicFile;
import clgauge.model.SensorReading;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LinuxSensorsTest {
    @TempDir
    Path sys;

    private final Map<SensorReading.Sensor, Double> values = new EnumMap<>(SensorReading.Sensor.class);

    private void write(String folder, String... namesAndTexts) {
        for (int at = 0; at < namesAndTexts.length; at += 2) {
            AtomicFile.write(sys.resolve(folder).resolve(namesAndTexts[at]), namesAndTexts[at + 1] + "\n");
        }
    }

    @Test
    void readsACardInItsUsualUnits() {
        write(
                "bus/pci/devices/0000:03:00.0/hwmon/hwmon4",
                "temp1_input",
                "61000",
                "temp1_label",
                "edge",
                "temp2_input",
                "84500",
                "temp2_label",
                "junction",
                "temp3_input",
                "90000",
                "temp3_label",
                "mem",
                "power1_input",
                "250000000",
                "freq1_input",
                "2400000000",
                "freq2_input",
                "unknown");
        write(
                "bus/pci/devices/0000:03:00.0",
                "ras/umc_err_count",
                "ue: 1\nce: 12",
                "current_link_speed",
                "8.0 GT/s PCIe",
                "max_link_speed",
                "16.0 GT/s PCIe",
                "current_link_width",
                "4",
                "max_link_width",
                "16");
        new LinuxSensors(sys, values).readCard("0000:03:00.0");
        assertThat(values)
                .hasToString(
                        "{TEMPERATURE_C=84.5, MEMORY_TEMPERATURE_C=90.0, POWER_W=250.0, CLOCK_MHZ=2400.0, ECC_CORRECTED=12.0, ECC_UNCORRECTED=1.0, LINK_GENERATION=3.0, LINK_WIDTH=4.0, BEST_LINK_GENERATION=4.0, BEST_LINK_WIDTH=16.0}");
    }

    @Test
    void readsAProcessorAndNoDisk() {
        write("class/hwmon/hwmon0", "name", "nvme", "temp1_input", "99000");
        write("class/hwmon/hwmon1", "name", "k10temp", "temp1_input", "55000");
        write("devices/system/edac/mc", "mc0/ce_count", "2", "mc1/ce_count", "3");
        new LinuxSensors(sys, values).readProcessor();
        assertThat(values).hasToString("{TEMPERATURE_C=55.0, ECC_CORRECTED=5.0}");
    }
}
