package clgauge.devices;

import static java.util.stream.Collectors.joining;

import clgauge.common.ExitStatus;
import clgauge.common.Text;
import clgauge.common.UserError;
import clgauge.opencl.DeviceInfo;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Works out which devices {@code --device} means. */
public final class DeviceChoice {
    private DeviceChoice() {}

    /** Returns the first GPU, or else the first device. */
    public static DeviceInfo byDefault(List<DeviceInfo> devices) {
        return devices.stream()
                .filter(device -> device.type() == DeviceInfo.Type.GPU)
                .findFirst()
                .orElse(devices.getFirst());
    }

    /** Returns every device for {@code all}, every GPU for {@code gpus}, and otherwise the first that fits. */
    public static List<DeviceInfo> select(List<DeviceInfo> devices, String wanted) {
        String word = wanted.strip().toLowerCase(Locale.ROOT);
        if (word.isEmpty()) {
            throw new UserError("--device is empty; give gpu, cpu, all, PLATFORM:DEVICE or part of a name");
        } else if (word.equals("all")) {
            return devices;
        }
        List<DeviceInfo> fitting = devices.stream()
                .filter(device -> fits(device, word.equals("gpus") ? "gpu" : word))
                .toList();
        if (fitting.isEmpty()) {
            throw new UserError(
                    ExitStatus.NO_DEVICE,
                    "no device matches '" + wanted + "'; choose from: "
                            + devices.stream().map(DeviceInfo::label).collect(joining("; ")));
        }
        return word.equals("gpus") ? fitting : fitting.subList(0, 1);
    }

    private static boolean fits(DeviceInfo device, String word) {
        if (word.equals("gpu") || word.equals("cpu")) {
            return Text.word(device.type()).equals(word);
        } else if (word.matches("\\d+:\\d+")) {
            return device.position().equals(word);
        }
        return Stream.of(
                        device.name(),
                        device.platform().name(),
                        device.platform().vendor())
                .anyMatch(name -> name.toLowerCase(Locale.ROOT).contains(word));
    }
}
