package clgauge.store;

import clgauge.common.AtomicFile;
import clgauge.common.InputFile;
import clgauge.common.Redaction;
import clgauge.common.Text;
import clgauge.common.UserError;
import clgauge.model.Roof;
import clgauge.model.Run;
import clgauge.model.RunKind;
import clgauge.opencl.DriverVariables;
import clgauge.store.format.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Reads and writes {@code run.json}. */
public final class RunFile {
    private static final Set<String> NULLABLE_FIELDS = Set.of("finished", "link", "uuid", "pciAddress", "conditions");

    private RunFile() {}

    /** Returns the run as it was written, without its secrets. */
    static Run write(Path folder, Run run) {
        Run safe = withoutSecrets(run);
        AtomicFile.write(folder.resolve(Run.FILE), Json.text(safe));
        return safe;
    }

    public static Run read(Path folder) {
        Path file = folder.resolve(Run.FILE);
        if (!Files.exists(folder)) {
            throw new UserError(folder + " does not exist");
        } else if (!Files.exists(file)) {
            throw new UserError(folder + " is not a run's folder: it has no " + Run.FILE
                    + (Files.exists(folder.resolve("a").resolve(Run.FILE))
                            ? "; the runs of versus are in its folders a and b"
                            : ""));
        }
        JsonNode json = Json.parse(file, InputFile.text(AtomicFile.newest(file)));
        int version = json.path("formatVersion").asInt(0);
        if (version < 1 || version > Run.FORMAT_VERSION) {
            throw new UserError(
                    version > Run.FORMAT_VERSION
                            ? file + " has format version " + version + "; open it with a newer clgauge"
                            : file + " has no formatVersion: it is half-written, or not clgauge's");
        }
        requireValues(file, json, "");
        if (Text.constant(RunKind.class, json.path("kind").asString("")).isEmpty()) {
            throw new UserError(file + " has the kind '" + json.path("kind").asString("") + "', not one of "
                    + Text.words(RunKind.class));
        }
        try {
            if (json.get("device") instanceof ObjectNode device) {
                device.putIfAbsent("languageVersions", device.arrayNode());
            }
            json.findParents("sweep")
                    .forEach(row -> ((ObjectNode) row).putIfAbsent("roof", StringNode.valueOf(Roof.NONE.name())));
            Run run = version == 1
                    ? FormatOne.withLastingIdentity(Json.toRecord(FormatOne.upgrade((ObjectNode) json), Run.class))
                    : Json.toRecord(json, Run.class);
            // These two calls parse the times, so that a bad one is named here.
            run.startTime();
            run.duration();
            return withoutSecrets(run);
        } catch (JacksonException e) {
            throw new UserError(file + " is damaged: " + Json.cause(e));
        } catch (DateTimeException e) {
            throw new UserError(
                    file + " is damaged: 'started' or 'finished' is not a time such as 2027-01-31T02:00:00Z");
        }
    }

    private static void requireValues(Path file, JsonNode node, String name) {
        if (node.isNull() && !NULLABLE_FIELDS.contains(name)) {
            throw new UserError(file + " is damaged: '" + name + "' is null");
        }
        node.properties().forEach(field -> requireValues(file, field.getValue(), field.getKey()));
        if (node.isArray()) {
            node.forEach(element -> requireValues(file, element, name));
        }
    }

    /** Reading drops them too, since the first release recorded them. */
    private static Run withoutSecrets(Run run) {
        Map<String, String> labels = new LinkedHashMap<>(run.labels());
        labels.replaceAll((key, value) -> Redaction.withoutLogins(value));
        return run.withUserInput(
                Redaction.command(run.command()), labels, DriverVariables.forRecord(run.environment()));
    }
}
