package clgauge.store.format;

import clgauge.common.Text;
import clgauge.common.UserError;
import clgauge.model.RunKind;
import java.nio.file.Path;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.cfg.EnumFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;

/** Reads and writes JSON files, with errors that a person can act on. */
public final class Json {

    /** Files spell a run's kind as the command line does. */
    private static final class KindWriter extends ValueSerializer<RunKind> {
        @Override
        public void serialize(RunKind kind, JsonGenerator out, SerializationContext unused) {
            out.writeString(Text.word(kind));
        }
    }

    private static final ObjectMapper MAPPER = JsonMapper.builder()
            .enable(SerializationFeature.INDENT_OUTPUT)
            .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
            .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
            // A constant's toString is for people, and may change.
            .disable(EnumFeature.READ_ENUMS_USING_TO_STRING, EnumFeature.WRITE_ENUMS_USING_TO_STRING)
            .addModule(new SimpleModule().addSerializer(RunKind.class, new KindWriter()))
            .build();

    private Json() {}

    public static String text(Object value) {
        return MAPPER.writeValueAsString(value) + "\n";
    }

    /** Jackson's messages go on to name its own settings and types. */
    public static String cause(JacksonException problem) {
        return Text.firstLine(problem.getOriginalMessage())
                .replaceFirst("(: enable `|; `| \\((start marker|for \\w+ starting) at).*", "");
    }

    public static JsonNode parse(Path file, String text) {
        try {
            return MAPPER.readTree(text);
        } catch (JacksonException e) {
            String where =
                    e.getLocation() == null ? "" : " at line " + e.getLocation().getLineNr();
            throw new UserError(file + " is not valid JSON" + where + ": " + cause(e));
        }
    }

    public static <T> T toRecord(JsonNode json, Class<T> type) {
        return MAPPER.treeToValue(json, type);
    }
}
