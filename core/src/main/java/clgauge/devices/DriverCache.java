package clgauge.devices;

import clgauge.common.Text;
import clgauge.common.UserError;
import clgauge.opencl.DeviceInfo;
import clgauge.process.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Sets the state of a driver's own compilation cache. Neither state reads, fills or empties the user's cache. */
public enum DriverCache {
    /** The cache is switched off. */
    COLD,
    /** The cache is switched on, in a folder that belongs to this run. */
    WARM;

    private record Switch(String platformName, String variable, String on, String off, String folderVariable) {}

    private static final List<Switch> SWITCHES = List.of(
            new Switch("Portable Computing Language", "POCL_KERNEL_CACHE", "1", "0", "POCL_CACHE_DIR"),
            new Switch("NVIDIA CUDA", "CUDA_CACHE_DISABLE", "0", "1", "CUDA_CACHE_PATH"),
            new Switch("rusticl|Clover", "MESA_SHADER_CACHE_DISABLE", "false", "true", "MESA_SHADER_CACHE_DIR"),
            new Switch("Intel.*Graphics", "NEO_CACHE_PERSISTENT", "1", "0", "NEO_CACHE_DIR"),
            new Switch("AMD Accelerated", "AMD_COMGR_CACHE", "1", "0", "AMD_COMGR_CACHE_DIR"));

    /** Returns the variables that put every known driver in this state. */
    public Map<String, String> environment() {
        return environment(Scratch.folder());
    }

    /** Returns whether the variable is one that {@link #environment} sets. */
    public static boolean isSetBy(String variable) {
        return SWITCHES.stream()
                .anyMatch(driver -> driver.variable().equals(variable)
                        || driver.folderVariable().equals(variable));
    }

    Map<String, String> environment(Path scratch) {
        Map<String, String> environment = new HashMap<>();
        for (Switch driver : SWITCHES) {
            Path folder = scratch.resolve(Text.word(this)).resolve(Text.slug(driver.folderVariable()));
            try {
                environment.put(
                        driver.folderVariable(), Files.createDirectories(folder).toString());
            } catch (IOException e) {
                throw UserError.of("cannot create " + folder, e);
            }
            environment.put(driver.variable(), this == COLD ? driver.off() : driver.on());
        }
        return environment;
    }

    /** Tells whether {@link #COLD} is known to leave this device's driver without a cache. Oclgrind never has one. */
    public static boolean canBeSwitchedOff(DeviceInfo device) {
        return Stream.concat(Stream.of("Oclgrind"), SWITCHES.stream().map(Switch::platformName))
                .anyMatch(name ->
                        Pattern.compile(name).matcher(device.platform().name()).find());
    }
}
