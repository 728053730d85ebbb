package clgauge.opencl.cache;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Holds one definition of a macro. {@code parameters} is null if it takes no parentheses. */
public record Macro(String name, @Nullable List<String> parameters, String body) {
    private static final String HEAD = "([A-Za-z_]\\w*+)(?:\\(([^)\\n]*+)\\))?";
    private static final Pattern DIRECTIVE = Pattern.compile("[ \\t]*+(?:#|%:)[ \\t]*+define[ \\t]++" + HEAD + "(.*)");
    private static final Pattern OPTION = Pattern.compile("(?:^|\\s)-D\\s*+((?:\"[^\"]*+\"|[^\\s\"]++|\")++)");
    private static final Pattern ASSIGNMENT = Pattern.compile(HEAD + "(?:=(.*))?");

    static Stream<Macro> inCode(String code) {
        return code.lines()
                .filter(line -> line.contains("define"))
                .map(DIRECTIVE::matcher)
                .filter(Matcher::lookingAt)
                .map(Macro::of);
    }

    /** Drivers differ in what they do with quotes, so an option that holds any gives a definition for each reading. */
    public static Stream<Macro> inOptions(String options) {
        return OPTION.matcher(options)
                .results()
                .map(option -> option.group(1))
                .flatMap(word -> Stream.of(
                        word,
                        word.replace("\\\"", "\""),
                        word.replaceAll("(?<!\\\\)\"", "").replace("\\\"", "\"")))
                .distinct()
                .map(ASSIGNMENT::matcher)
                .filter(Matcher::matches)
                .map(Macro::of);
    }

    private static Macro of(MatchResult definition) {
        return new Macro(
                definition.group(1),
                definition.group(2) == null
                        ? null
                        : List.of(definition.group(2).strip().split("\\s*,\\s*", -1)),
                requireNonNullElse(definition.group(3), "1").strip());
    }
}
