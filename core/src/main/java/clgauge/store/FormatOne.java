package clgauge.store;

import static java.util.Objects.requireNonNullElse;

import clgauge.common.Text;
import clgauge.model.Run;
import clgauge.model.RunKind;
import clgauge.opencl.DeviceInfo;
import clgauge.store.format.Csv;
import clgauge.store.format.Json;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Upgrades records of format version 1 as they are read. That format kept some facts only in text for people, so this
 * is the one place that reads such text.
 */
public final class FormatOne {
    static final Map<String, Function<Csv.Row, String>> FIGURE_COLUMNS = Map.of(
            "bound",
            row -> "",
            "retaken",
            row -> "0",
            "disturbed",
            row -> "false",
            "fell_short",
            _ -> "false",
            "workload",
            FormatOne::workload);

    public static final Map<String, Function<Csv.Row, String>> STRESS_COLUMNS = Map.of(
            "finding",
                    row -> Boolean.toString(row.text("status").equalsIgnoreCase("fail")
                            || !row.text("repeat").isEmpty()),
            "cause",
                    row -> row.text("detail")
                            .lines()
                            .filter(line -> !line.startsWith("target lowered"))
                            .findFirst()
                            .orElse(""));

    private static final Pattern AFTER_WORKLOAD = Pattern.compile("[;,].*| pixels.*");
    private static final String DECLARATIONS_FILE = "format-1-declarations.json";

    /** These are frozen: they describe the benchmarks as they were, whatever becomes of them. */
    private static final JsonNode DECLARATIONS =
            Json.parse(Path.of(DECLARATIONS_FILE), Text.resource(FormatOne.class, DECLARATIONS_FILE));

    private FormatOne() {}

    static ObjectNode upgrade(ObjectNode run) {
        boolean hasBenchmarks = run.path("kind").asString("").equalsIgnoreCase(RunKind.BENCHMARKS.name());
        run.set("benchmarks", hasBenchmarks ? DECLARATIONS : run.arrayNode());
        run.put(
                "recheck",
                run.path("command")
                        .valueStream()
                        .anyMatch(word -> word.asString("").matches("(?s)--suspects-of(=.*)?")));
        run.putIfAbsent("conditions", run.nullNode());
        if (hasBenchmarks && run.get("settings") instanceof ObjectNode settings) {
            settings.putIfAbsent(Run.METHOD_SETTING, run.stringNode(Run.FORKS_METHOD));
        }
        return run;
    }

    /** The benchmarks that time kernels began their remarks with what they had chosen. */
    private static String workload(Csv.Row row) {
        return row.text("benchmark").startsWith("Compute.")
                        || row.text("benchmark").startsWith("DeviceMemory.")
                ? AFTER_WORKLOAD.matcher(row.text("detail")).replaceFirst("")
                : "";
    }

    /** Format 1 took every UUID to be worldwide, and every platform to keep its name. */
    static String identityAsWritten(Run run) {
        DeviceInfo device = run.device();
        return (device.uuid() != null && device.type() != DeviceInfo.Type.CPU
                        ? device.uuid()
                        : run.host().machine() + "/"
                                + requireNonNullElse(
                                        device.pciAddress(), device.position().replaceFirst("\\d+:", "device ")))
                + "/" + device.platform().name();
    }

    /** Gives the run the identity that its device has today, so that its history carries on. One that was edited stays. */
    static Run withLastingIdentity(Run run) {
        return run.deviceIdentity().equals(identityAsWritten(run))
                ? run.withIdentity(run.device().identity(run.host().machine()))
                : run;
    }
}
