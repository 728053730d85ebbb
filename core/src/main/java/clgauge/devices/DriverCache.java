package clgauge.devices;

import clgauge.common.Text;
import clgauge.common.UserError;
import clgauge.opencl.Driver;
import clgauge.process.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Sets the state of a driver's own compilation cache. Neither state reads, fills or empties the user's cache. */
public enum DriverCache {
    /** The cache is switched off. */
    COLD,
    /** The cache is switched on, in a folder that belongs to this run. */
    WARM;

    private static final List<Driver.CacheSwitch> SWITCHES = Stream.of(Driver.values())
            .flatMap(driver -> driver.cacheSwitch().stream())
            .distinct()
            .toList();

    /** Returns the variables that put every known driver in this state. */
    public Map<String, String> environment() {
        return environment(Scratch.folder());
    }

    /** Returns whether the variable is one that {@link #environment} sets. */
    public static boolean isSetBy(String variable) {
        return variable.equals(Driver.OLDER_INTEL_CACHE)
                || SWITCHES.stream()
                        .anyMatch(driver -> driver.variable().equals(variable)
                                || driver.folderVariable().equals(variable));
    }

    Map<String, String> environment(Path scratch) {
        Map<String, String> environment = new HashMap<>();
        for (Driver.CacheSwitch driver : SWITCHES) {
            Path folder = scratch.resolve(Text.word(this)).resolve(Text.slug(driver.folderVariable()));
            try {
                environment.put(
                        driver.folderVariable(), Files.createDirectories(folder).toString());
            } catch (IOException e) {
                throw UserError.of("cannot create " + folder, e);
            }
            environment.put(driver.variable(), this == COLD ? driver.off() : driver.on());
        }
        // The older cache is off where its folder does not exist.
        environment.put(
                Driver.OLDER_INTEL_CACHE,
                scratch.resolve(this == COLD ? "nowhere" : Text.word(this)).toString());
        return environment;
    }
}
