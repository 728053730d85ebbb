package clgauge.programs.format;

import clgauge.opencl.DeviceInfo;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Holds what a {@code [config]} section asks of the device. Versions are written 12 for 1.2; 0 sets no bound. */
final class Requirements {
    private static final Pattern VERSION = Pattern.compile("(\\d)\\.(\\d)");

    private int minVersion;
    private int maxVersion;
    private boolean images;
    private Pattern platformName = Pattern.compile("");
    private Pattern deviceName = Pattern.compile("");
    private List<String> platformExtensions = List.of();
    private List<String> deviceExtensions = List.of();
    private List<String> deviceFeatures = List.of();

    /** Returns false if the key is not a requirement. */
    boolean set(String key, String text, Words value) {
        switch (key) {
            case "clc_version_min" -> minVersion = value.end((int) value.count(key, 999));
            case "clc_version_max" -> maxVersion = value.end((int) value.count(key, 999));
            case "need_image_support" -> images = value.end(value.flag());
            case "platform_regex" -> platformName = posixRegex(text, value);
            case "device_regex" -> deviceName = posixRegex(text, value);
            case "require_platform_extensions" -> platformExtensions = List.of(text.split("\\s+", -1));
            case "require_device_extensions" -> deviceExtensions = List.of(text.split("\\s+", -1));
            case "require_device_features" -> deviceFeatures = List.of(text.split("\\s+", -1));
            default -> {
                return false;
            }
        }
        return true;
    }

    private static Pattern posixRegex(String text, Words value) {
        try {
            return Pattern.compile(Pattern.compile("\\[:([a-z])([a-z]+):]")
                    .matcher(text)
                    .replaceAll(name -> name.group().equals("[:xdigit:]")
                            ? "\\\\p{XDigit}"
                            : "\\\\p{" + name.group(1).toUpperCase(Locale.ROOT) + name.group(2) + "}"));
        } catch (PatternSyntaxException e) {
            throw value.error("bad regular expression: " + e.getDescription());
        }
    }

    /** Drivers build as OpenCL C 1.x unless an option says otherwise. */
    boolean needsNewLanguage() {
        return minVersion >= 20;
    }

    /** Returns the OpenCL C version that the program is built as. */
    int languageVersion(DeviceInfo device) {
        int offered = Math.min(
                version(device.languageVersion()),
                Math.min(version(device.version()), version(device.platform().version())));
        // A device of OpenCL 3.0 gives 1.2 as its version unless it has all of 2.0, and lists the later ones apart.
        offered = offered < minVersion && device.languageVersions().contains(dotted(minVersion)) ? minVersion : offered;
        return maxVersion > 0 ? Math.min(offered, maxVersion) : offered;
    }

    private static int version(String text) {
        Matcher version = VERSION.matcher(text);
        return version.find() ? Integer.parseInt(version.group(1) + version.group(2)) : 10;
    }

    static String dotted(int version) {
        return version / 10 + "." + version % 10;
    }

    Optional<String> unmet(DeviceInfo device) {
        if (!platformName.matcher(device.platform().name()).find()) {
            return Optional.of("needs a platform that matches " + platformName);
        } else if (!deviceName.matcher(device.name()).find()) {
            return Optional.of("needs a device that matches " + deviceName);
        } else if (languageVersion(device) < minVersion) {
            return Optional.of("needs OpenCL C " + dotted(minVersion) + ", not " + dotted(languageVersion(device)));
        } else if (images && !device.limits().hasImages()) {
            return Optional.of("needs image support");
        }
        return missing(platformExtensions, device.platform().extensions())
                .or(() -> missing(deviceExtensions, device.extensions()))
                .or(() -> missing(deviceFeatures, device.languageFeatures()));
    }

    private static Optional<String> missing(List<String> needed, List<String> offered) {
        return needed.stream()
                .filter(name -> !offered.contains(name))
                .findFirst()
                .map(name -> "needs " + name);
    }
}
