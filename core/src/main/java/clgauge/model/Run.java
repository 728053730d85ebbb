package clgauge.model;

import clgauge.opencl.DeviceInfo;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Holds {@code run.json}, which says what was run, when, and on what.
 *
 * @param recheck says that it measured some of a night's cases again, and so is no night of its own
 * @param finished is null while the run goes on, and for good if it was cut short
 * @param environment holds the variables that steer drivers
 * @param settings holds what the command chose or derived, such as its suite
 * @param conditions is null except in a finished run of benchmarks that recorded them
 */
public record Run(
        int formatVersion,
        String toolVersion,
        RunKind kind,
        boolean recheck,
        List<String> command,
        Map<String, String> labels,
        String started,
        @Nullable String finished,
        Host host,
        String deviceIdentity,
        DeviceInfo device,
        @Nullable String link,
        Map<String, String> environment,
        Map<String, String> settings,
        @Nullable Conditions conditions,
        List<Declaration> benchmarks) {

    public static final int FORMAT_VERSION = 2;
    public static final String FILE = "run.json";

    /** This setting says whether a run of benchmarks took its samples in {@code rounds} or {@code forks}. */
    public static final String METHOD_SETTING = "method";

    public static final String FORKS_METHOD = "forks";
    public static final String PAIRS_METHOD = "pairs";
    public static final String MODE_SETTING = "mode";

    public static final String PRECISION_SETTING = "precision";

    private static final String SOURCE_SETTING = "source of ";

    public Run withIdentity(String other) {
        return new Run(
                formatVersion,
                toolVersion,
                kind,
                recheck,
                command,
                labels,
                started,
                finished,
                host,
                other,
                device,
                link,
                environment,
                settings,
                conditions,
                benchmarks);
    }

    public Run withSetting(String name, String value) {
        Map<String, String> more = new TreeMap<>(settings);
        more.put(name, value);
        return new Run(
                formatVersion,
                toolVersion,
                kind,
                recheck,
                command,
                labels,
                started,
                finished,
                host,
                deviceIdentity,
                device,
                link,
                environment,
                more,
                conditions,
                benchmarks);
    }

    public Run finishedAt(String time, @Nullable Conditions seen) {
        return new Run(
                formatVersion,
                toolVersion,
                kind,
                recheck,
                command,
                labels,
                started,
                time,
                host,
                deviceIdentity,
                device,
                link,
                environment,
                settings,
                seen,
                benchmarks);
    }

    /** Replaces the three fields that hold whatever the user's shell held. */
    public Run withUserInput(
            List<String> otherCommand, Map<String, String> otherLabels, Map<String, String> otherEnvironment) {
        return new Run(
                formatVersion,
                toolVersion,
                kind,
                recheck,
                otherCommand,
                otherLabels,
                started,
                finished,
                host,
                deviceIdentity,
                device,
                link,
                otherEnvironment,
                settings,
                conditions,
                benchmarks);
    }

    public Instant startTime() {
        return Instant.parse(started.replace(' ', 'T'));
    }

    /** Returns zero for a run that was cut short. */
    public Duration duration() {
        return finished == null
                ? Duration.ZERO
                : Duration.between(startTime(), Instant.parse(finished.replace(' ', 'T')));
    }

    /** Returns the empty text for a run that takes no samples. */
    public String method() {
        return settings.getOrDefault(METHOD_SETTING, "");
    }

    public Track track() {
        return new Track(deviceIdentity, kind, settings.getOrDefault(MODE_SETTING, ""));
    }

    /** Names the setting that holds the hash of a program's source. */
    public static String sourceSetting(String kernel) {
        return SOURCE_SETTING + kernel;
    }

    public static boolean isSourceSetting(String name) {
        return name.startsWith(SOURCE_SETTING);
    }

    /** Returns the facts that can explain a difference between two runs, by name. */
    public Map<String, String> facts() {
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put("device", device.name());
        facts.put("platform", device.platform().version());
        facts.put("driver", device.driverVersion());
        if (link != null) {
            facts.put("link", link);
        }
        facts.put("machine", host.machine());
        facts.put(
                "CPU", host.cpu() + ", " + host.processors() + (host.processors() == 1 ? " processor" : " processors"));
        facts.put("OS", host.os());
        facts.put("JVM", host.jvm());
        facts.put("clgauge", toolVersion);
        if (finished == null) {
            facts.put("run", "cut short");
        }
        facts.putAll(settings);
        facts.putAll(environment);
        labels.forEach((key, value) -> facts.put("label " + key, value));
        return facts;
    }
}
