package clgauge.devices.sensors;

import clgauge.common.Text;
import clgauge.model.SensorReading;
import clgauge.opencl.DeviceInfo;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads whichever sensors one device has. */
public final class Sensors {
    private final DeviceInfo device;
    private final long start = System.nanoTime();

    /** The readings' times count from now. */
    public Sensors(DeviceInfo device) {
        this.device = device;
    }

    /** Returns nothing if no sensor answers. */
    public Optional<SensorReading> read(String during) {
        Map<SensorReading.Sensor, Double> values = new EnumMap<>(SensorReading.Sensor.class);
        Set<SensorReading.Throttle> throttles = EnumSet.noneOf(SensorReading.Throttle.class);
        LinuxSensors linux = new LinuxSensors(Path.of("/sys"), values);
        if (device.type() == DeviceInfo.Type.CPU) {
            linux.readProcessor();
        } else if (device.pciAddress() != null) {
            linux.readCard(device.pciAddress());
        }
        // This comes last, as it knows the best link that the slot allows, where Linux knows only the card's.
        NvidiaSmi.of(device).ifPresent(card -> card.readInto(values, throttles));
        return values.isEmpty()
                ? Optional.empty()
                : Optional.of(new SensorReading(Text.secondsSince(start), during, values, throttles));
    }
}
