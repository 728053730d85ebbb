package clgauge.devices;

import clgauge.common.SystemFiles;
import clgauge.opencl.DeviceInfo;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A card's PCI Express link, where the system shows it. */
public final class PciLink {
    private static final List<Double> GIGATRANSFERS_BY_GENERATION = List.of(2.5, 5.0, 8.0, 16.0, 32.0, 64.0, 128.0);

    private PciLink() {}

    public static @Nullable String of(DeviceInfo device) {
        return folder(device).map(PciLink::at).orElse(null);
    }

    private static Optional<Path> folder(DeviceInfo device) {
        return Optional.ofNullable(device.pciAddress()).map(Path.of("/sys/bus/pci/devices")::resolve);
    }

    /** Returns the GB/s that the card's link can carry each way just now. Ask while it is busy, since an idle link slows down. */
    public static Optional<Double> limit(DeviceInfo device) {
        return folder(device).flatMap(PciLink::limitAt);
    }

    /** The slowest link on the way to the processor counts, since some cards show only the one behind their own bridge. */
    static Optional<Double> limitAt(Path device) {
        try {
            return Stream.iterate(device.toRealPath(), Objects::nonNull, Path::getParent)
                    .flatMap(hop -> gigabytesPerSecond(hop).stream())
                    .min(Double::compare);
        } catch (IOException absent) {
            return Optional.empty();
        }
    }

    private static Optional<Double> gigabytesPerSecond(Path hop) {
        return generation(hop, "current")
                .flatMap(generation -> SystemFiles.read(hop.resolve("current_link_width"))
                        .filter(lanes -> lanes.matches("[1-9]\\d?"))
                        .map(lanes -> Integer.parseInt(lanes)
                                * GIGATRANSFERS_BY_GENERATION.get(generation - 1)
                                * dataShare(generation)
                                / Byte.SIZE));
    }

    /** Returns the share of the bits that the generation's line code leaves for packets. */
    private static double dataShare(int generation) {
        return generation < 3 ? 8.0 / 10 : generation < 6 ? 128.0 / 130 : 242.0 / 256;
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
