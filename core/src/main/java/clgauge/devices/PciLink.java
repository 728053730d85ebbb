package clgauge.devices;

import clgauge.common.SystemFiles;
import clgauge.opencl.DeviceInfo;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A card's PCI Express link, where the system shows it. */
public final class PciLink {
    private static final List<Double> GIGATRANSFERS_BY_GENERATION = List.of(2.5, 5.0, 8.0, 16.0, 32.0, 64.0, 128.0);

    private PciLink() {}

    public static @Nullable String of(DeviceInfo device) {
        return device.pciAddress() == null
                ? null
                : at(Path.of("/sys/bus/pci/devices").resolve(device.pciAddress()));
    }

    /** Names the card's best link too where it differs: an idle card slows its link, and so does a bad slot. */
    static @Nullable String at(Path device) {
        Optional<String> best = link(device, "max");
        return link(device, "current")
                .map(current -> current
                        + best.filter(link -> !link.equals(current))
                                .map(link -> " (card: " + link + ")")
                                .orElse(""))
                .orElse(null);
    }

    private static Optional<String> link(Path device, String which) {
        return generation(device, which)
                .flatMap(generation -> SystemFiles.read(device.resolve(which + "_link_width"))
                        .map(lanes -> "PCIe " + generation + " x" + lanes));
    }

    /** {@code which} is {@code current} or {@code max}, as in the names of the files in the device's folder. */
    public static Optional<Integer> generation(Path device, String which) {
        return SystemFiles.read(device.resolve(which + "_link_speed"))
                .filter(speed -> speed.matches("\\d+(\\.\\d+)? GT/s.*"))
                .map(speed ->
                        GIGATRANSFERS_BY_GENERATION.indexOf(Double.valueOf(speed.substring(0, speed.indexOf(' ')))) + 1)
                .filter(generation -> generation > 0);
    }
}
