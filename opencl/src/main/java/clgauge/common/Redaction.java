package clgauge.common;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Keeps secrets out of what is recorded, since people paste reports into pull requests. A value is kept only where it
 * is known to steer a JVM; any other option keeps only its name.
 */
public final class Redaction {
    public static final String HIDDEN = "HIDDEN";

    private static final Pattern STEERS_JVM = Pattern.compile(
            String.join(
                    "|",
                    "-XX:[+-]\\w+",
                    "-XX:\\w+=\\d[\\d.]*[kKmMgGtT]?",
                    "-X(m[xsn]|ss)\\d+[kKmMgGtT]?",
                    "-Xshare:(on|off|auto)",
                    "--(enable-native-access|add-modules|add-opens|add-exports|sun-misc-unsafe-memory-access)=[\\w.,/=-]+",
                    "-D(jmh\\.[\\w.]+|file\\.encoding|user\\.(language|country)|java\\.awt\\.headless|sun\\.misc\\.unsafe\\.memory\\.access)=[\\w.-]*"));

    private static final Pattern NAME = Pattern.compile("-XX:\\w*=?|-[^=:\\s]*[=:]?");
    private static final Pattern TAKES_JVM_OPTIONS = Pattern.compile("(?s)(--?jvmArgs\\w*)(?:=(.*))?");
    private static final Pattern URL_LOGIN = Pattern.compile("(?<=://)[^/\\s]+@");

    /** Finds JVM options in a line for a shell, where {@link Text#command} has quoted the words that need it. */
    private static final Pattern JVM_OPTIONS_IN_TEXT = Pattern.compile(
            "(?<!\\S)(?:'(--?jvmArgs\\w*=)((?:[^']++|'\\\\'')*+)'|(--?jvmArgs\\w*[ =])(?:'((?:[^']++|'\\\\'')*+)'|(\\S++)))");

    /** A JVM prints the options that it finds in its environment. */
    private static final Pattern JVM_GREETING = Pattern.compile("(?m)^(NOTE: )?Picked up \\w+:.*\\R?");

    private Redaction() {}

    public static String jvmOption(String option) {
        Matcher name = NAME.matcher(option);
        if (STEERS_JVM.matcher(option).matches()) {
            return option;
        } else if (!name.lookingAt()) {
            return HIDDEN;
        }
        return name.end() == option.length() ? option : name.group() + HIDDEN;
    }

    /**
     * Redacts several options in one text. A value may hold spaces, so whatever follows a hidden one without a dash
     * goes too.
     */
    private static String jvmOptions(String options) {
        return Stream.of(options.strip().split("\\s+(?=-[DX-]|-\\w+:)", -1))
                .map(Redaction::jvmOption)
                .collect(joining(" "));
    }

    public static List<String> command(List<String> words) {
        List<String> safe = new ArrayList<>();
        boolean isJvmOptions = false;
        for (String word : words) {
            Matcher option = TAKES_JVM_OPTIONS.matcher(word);
            boolean matches = option.matches();
            if (matches && option.group(2) != null) {
                safe.add(option.group(1) + "=" + jvmOptions(option.group(2)));
            } else {
                safe.add(isJvmOptions && !matches ? jvmOptions(word) : withoutLogins(word));
            }
            isJvmOptions = matches && option.group(2) == null;
        }
        return safe;
    }

    /** Hides these options' values in a JVM's complaint about them, which may quote any part of one. */
    public static String withoutValuesOf(List<String> jvmOptions, String text) {
        String safe = message(text);
        for (String option : jvmOptions) {
            String recorded = jvmOption(option);
            if (!recorded.equals(option)) {
                safe = safe.replace(option.substring(recorded.length() - HIDDEN.length()), HIDDEN);
            }
        }
        return safe;
    }

    public static String withoutLogins(String text) {
        return URL_LOGIN.matcher(text).replaceAll(HIDDEN + "@");
    }

    /** Redacts a child's output, or a message or command that an earlier release recorded whole. */
    public static String message(String text) {
        String quiet = withoutLogins(JVM_GREETING.matcher(text).replaceAll(""));
        return JVM_OPTIONS_IN_TEXT
                .matcher(quiet)
                .replaceAll(found -> Matcher.quoteReplacement(
                        found.group(1) != null
                                ? Text.command(List.of(found.group(1) + jvmOptions(found.group(2))))
                                : found.group(3)
                                        + Text.command(List.of(
                                                jvmOptions(requireNonNullElse(found.group(4), found.group(5)))))));
    }
}
