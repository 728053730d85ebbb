package clgauge.common;

import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads and writes lengths of time as options spell them. */
public final class Durations {
    private static final Pattern DURATION =
            Pattern.compile("(\\d{1,6}(?:\\.\\d{1,3})?) ?(s|m|min|h)", Pattern.CASE_INSENSITIVE);

    private Durations() {}

    public static Duration parse(String text) {
        Matcher parts = DURATION.matcher(text.strip());
        if (!parts.matches() || Double.parseDouble(parts.group(1)) == 0) {
            throw new UserError("'" + text + "' is not a duration; write it as 30s, 10m or 2h");
        }
        int unitSeconds =
                switch (Character.toLowerCase(parts.group(2).charAt(0))) {
                    case 'h' -> 3600;
                    case 'm' -> 60;
                    default -> 1;
                };
        return Duration.ofMillis(Math.round(Double.parseDouble(parts.group(1)) * unitSeconds * 1000));
    }

    public static String text(Duration duration) {
        return Text.significant((double) duration.toMillis() / 1e3, 12) + "s";
    }
}
