package clgauge.results;

import static java.util.Objects.requireNonNullElse;

import clgauge.common.InputFile;
import clgauge.common.Redaction;
import clgauge.common.Text;
import clgauge.common.UserError;
import clgauge.devices.DeviceChoice;
import clgauge.devices.PciLink;
import clgauge.model.Conditions;
import clgauge.opencl.DeviceInfo;
import clgauge.opencl.DriverVariables;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * {@code run.json}: what was run, when, and on what.
 *
 * @param kind the command: {@code benchmarks}, {@code stress} or {@code check}
 * @param finished null while the run goes on, and for good if it was cut short
 * @param environment the variables that steer drivers
 * @param settings what the command chose or derived, such as its suite
 * @param conditions null except in a finished run of benchmarks that recorded them
 */
public record RunInfo(
        int formatVersion,
        String toolVersion,
        String kind,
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
        @Nullable Conditions conditions) {

    public static final int FORMAT_VERSION = 1;
    public static final String FILE = "run.json";

    /** How a run of benchmarks took its samples: {@code rounds} or {@code forks}. */
    public static final String METHOD_SETTING = "method";

    public static final String FORKS_METHOD = "forks";

    public static final String PRECISION_SETTING = "precision";

    /** The option that makes a run a second look at a night's suspects. */
    public static final String RECHECK_OPTION = "--suspects-of";

    /** Secrets are dropped here, so that neither a new run nor one that an earlier release wrote can show any. */
    public RunInfo {
        command = Redaction.command(command);
        environment = DriverVariables.forRecord(environment);
        labels = new LinkedHashMap<>(labels);
        labels.replaceAll((key, value) -> Redaction.withoutLogins(value));
    }

    public static RunInfo starting(
            String kind,
            List<String> command,
            Map<String, String> labels,
            Host host,
            DeviceInfo device,
            Map<String, String> settings) {
        return new RunInfo(
                FORMAT_VERSION,
                currentToolVersion(),
                kind,
                command,
                labels,
                now(),
                null,
                host,
                DeviceChoice.identity(device, host.machine()),
                device,
                PciLink.of(device),
                System.getenv(),
                settings,
                null);
    }

    public static String currentToolVersion() {
        return requireNonNullElse(RunInfo.class.getPackage().getImplementationVersion(), "unpackaged");
    }

    private static String now() {
        return Instant.now().truncatedTo(ChronoUnit.MILLIS).toString();
    }

    RunInfo finishedNow(@Nullable Conditions seen) {
        return new RunInfo(
                formatVersion,
                toolVersion,
                kind,
                command,
                labels,
                started,
                now(),
                host,
                deviceIdentity,
                device,
                link,
                environment,
                settings,
                seen);
    }

    public static RunInfo read(Path folder) {
        Path file = folder.resolve(FILE);
        if (!Files.exists(file)) {
            throw new UserError(folder + " is not a run's folder: it has no " + FILE);
        }
        JsonNode json = Json.parse(file, InputFile.text(file));
        int version = json.path("formatVersion").asInt();
        if (version != FORMAT_VERSION) {
            throw new UserError(
                    version > FORMAT_VERSION
                            ? file + " has format version " + version + "; open it with a newer clgauge"
                            : file + " has no formatVersion: it is half-written, or not clgauge's");
        }
        ((ObjectNode) json).putIfAbsent("conditions", Json.MAPPER.nullNode());
        requireValues(file, json, "");
        try {
            RunInfo info = Json.MAPPER
                    .readerFor(RunInfo.class)
                    .with(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
                    .treeToValue(json, RunInfo.class);
            info.startTime();
            info.duration();
            return info;
        } catch (JsonProcessingException e) {
            throw new UserError(file + " is damaged: " + Json.cause(e));
        } catch (DateTimeException e) {
            throw new UserError(
                    file + " is damaged: 'started' or 'finished' is not a time such as 2027-01-31T02:00:00Z");
        }
    }

    private static void requireValues(Path file, JsonNode node, String name) {
        if (node.isNull()
                && !List.of("finished", "link", "uuid", "pciAddress", "conditions")
                        .contains(name)) {
            throw new UserError(file + " is damaged: '" + name + "' is null");
        }
        node.properties().forEach(field -> requireValues(file, field.getValue(), field.getKey()));
    }

    public Instant startTime() {
        return Instant.parse(started.replace(' ', 'T'));
    }

    /** Whether it measured some of a night's cases again, and so is no night of its own. */
    public boolean isRecheck() {
        return command.stream().anyMatch(word -> word.equals(RECHECK_OPTION) || word.startsWith(RECHECK_OPTION + "="));
    }

    /** Zero for a run that was cut short. */
    public Duration duration() {
        return finished == null
                ? Duration.ZERO
                : Duration.between(startTime(), Instant.parse(finished.replace(' ', 'T')));
    }

    /** Runs that do not name their method were all made with forks. */
    public String method() {
        return settings.getOrDefault(METHOD_SETTING, FORKS_METHOD);
    }

    /** Runs of one track are expected to hold the same series. */
    String track() {
        return deviceIdentity + " " + kind + " " + settings.getOrDefault("mode", "");
    }

    /** The setting that holds the hash of a program's source. */
    public static String sourceSetting(String kernel) {
        return "source of " + kernel;
    }

    /** What can explain a difference between two runs, by name. */
    public Map<String, String> facts() {
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put("device", device.name());
        facts.put("platform", device.platform().version());
        facts.put("driver", device.driverVersion());
        if (link != null) {
            facts.put("link", link);
        }
        facts.put("machine", host.machine());
        facts.put("CPU", host.cpu() + ", " + Text.count(host.processors(), "processor"));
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
