package clgauge.common;

import java.time.Duration;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Reads and writes lengths of time as options spell them. */
public final class Durations {
    private static final Pattern PART =
            Pattern.compile("(\\d{1,6}(?:\\.\\d{1,3})?) ?(s|min|m|h) ?", Pattern.CASE_INSENSITIVE);

    /** Hours, minutes and seconds make at most three parts. */
    private static final Pattern WHOLE = Pattern.compile("(?:" + PART + "){1,3}", Pattern.CASE_INSENSITIVE);

    private Durations() {}

    public static Duration parse(String text) {
        if (!WHOLE.matcher(text.strip()).matches()) {
            throw new UserError("'" + text + "' is not a duration; write it as 30s, 10m, 1m30s or 2h");
        }
        long milliseconds =
                PART.matcher(text).results().mapToLong(Durations::milliseconds).sum();
        if (milliseconds == 0) {
            throw new UserError("'" + text + "' is no time at all; give a duration above zero");
        }
        return Duration.ofMillis(milliseconds);
    }

    public static boolean isOne(String text) {
        return WHOLE.matcher(text).matches();
    }

    private static long milliseconds(MatchResult part) {
        int unitSeconds = switch (Character.toLowerCase(part.group(2).charAt(0))) {
            case 'h' -> 3600;
            case 'm' -> 60;
            default -> 1;
        };
        return Math.round(Double.parseDouble(part.group(1)) * unitSeconds * 1000);
    }

    public static String text(Duration duration) {
        return Text.significant((double) duration.toMillis() / 1e3, 12) + "s";
    }
}
