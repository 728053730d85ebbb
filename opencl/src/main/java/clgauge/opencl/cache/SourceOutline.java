package clgauge.opencl.cache;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Says what one file includes and defines, whatever the conditions around those lines. */
public final class SourceOutline {
    static final Pattern INCLUDE = Pattern.compile(
            "(?m)(?:^[ \\t]*+(?:#|%:)[ \\t]*+(?:include(?:_next)?|import)\\b|\\b__has_include(?:_next)?[ \\t]*+\\()[ \\t]*+(?:\"([^\"\\n]*+)\"|<([^>\\n]*+)>)?");

    private final String text;
    private final List<String> namedIncludes = new ArrayList<>();
    private final List<String> computedIncludes = new ArrayList<>();
    private @Nullable String code;
    private @Nullable Map<String, List<Macro>> macros;

    public SourceOutline(String text) {
        this.text = text.indexOf('\\') < 0 ? text : text.replace("\\\r\n", "").replace("\\\n", "");
        if (this.text.contains("include") || this.text.contains("import")) {
            findIncludes();
        }
    }

    /** An application pays for this at each start, before Java has compiled anything, so the regex sees only the lines that matter. */
    private void findIncludes() {
        for (String line : code().split("\n", -1)) {
            if (line.contains("include") || line.contains("import")) {
                for (Matcher use = INCLUDE.matcher(line); use.find(); ) {
                    if (use.group(1) == null && use.group(2) == null) {
                        computedIncludes.add(line.substring(use.end()).strip());
                    } else {
                        namedIncludes.add(requireNonNullElse(use.group(1), use.group(2)));
                    }
                }
            }
        }
    }

    /** Returns the text without its comments, and with continued lines joined. */
    public synchronized String code() {
        if (code == null) {
            code = withoutComments(text.indexOf('\r') < 0 ? text : text.replace('\r', '\n'));
        }
        return code;
    }

    private static String withoutComments(String text) {
        char[] chars = text.toCharArray();
        StringBuilder code = new StringBuilder(chars.length);
        int kept = 0;
        for (int at = 0; at < chars.length - 1; at++) {
            if (chars[at] == '"' || chars[at] == '\'') {
                at = endOfLiteral(chars, at);
            } else if (chars[at] == '/' && (chars[at + 1] == '/' || chars[at + 1] == '*')) {
                boolean isBlock = chars[at + 1] == '*';
                int end = text.indexOf(isBlock ? "*/" : "\n", at + 2);
                code.append(chars, kept, at - kept).append(' ');
                kept = end < 0 ? chars.length : isBlock ? end + 2 : end;
                at = kept - 1;
            }
        }
        return code.append(chars, kept, chars.length - kept).toString();
    }

    /** A quote that its line does not close takes the rest of the line, as it does for a compiler. */
    private static int endOfLiteral(char[] chars, int start) {
        int at = start + 1;
        while (at < chars.length && chars[at] != chars[start] && chars[at] != '\n') {
            at += chars[at] == '\\' ? 2 : 1;
        }
        return at;
    }

    public List<String> namedIncludes() {
        return namedIncludes;
    }

    /** Returns what follows each {@code #include} that leaves the name to a macro. */
    public List<String> computedIncludes() {
        return computedIncludes;
    }

    public synchronized Map<String, List<Macro>> macros() {
        if (macros == null) {
            macros = Macro.inCode(code()).collect(groupingBy(Macro::name));
        }
        return macros;
    }
}
