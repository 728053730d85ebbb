package clgauge.common;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Spells numbers and words the same in every locale. */
public final class Text {
    private Text() {}

    public static String significant(double value, int digits) {
        return new BigDecimal(value)
                .round(new MathContext(digits))
                .stripTrailingZeros()
                .toPlainString();
    }

    /** Gives three digits, or all that the whole part has if those are more, and keeps trailing zeros. */
    public static String figure(double value) {
        double size = Math.abs(value);
        int decimals = size == 0 ? 0 : (int) Math.max(0, 2 - Math.floor(Math.log10(size * 1.0005)));
        return String.format(Locale.ROOT, "%,." + decimals + "f", value);
    }

    /** Turns a percentage such as {@code 3%} or {@code 2.5} into a fraction. */
    public static double fraction(String percent) {
        if (!percent.matches("\\d{1,2}([.,]\\d{1,2})?%?")) {
            throw new UserError("'" + percent + "' is not a percentage below 100, such as 5%");
        }
        if (percent.matches("0[.,].*[^%]")) {
            throw new UserError("'" + percent + "' could be a percentage or a fraction; add the % sign");
        }
        return Double.parseDouble(percent.replace("%", "").replace(',', '.')) / 100;
    }

    /** Rounds to the millisecond, since the result goes into records. */
    public static double secondsSince(long nanoTime) {
        return Math.round((System.nanoTime() - nanoTime) / 1e6) / 1e3;
    }

    public static String count(long count, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
    }

    /** Spells a constant as files and options do. */
    public static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    public static <E extends Enum<E>> Optional<E> constant(Class<E> type, String word) {
        for (E constant : type.getEnumConstants()) {
            if (constant.name().equalsIgnoreCase(word)) {
                return Optional.of(constant);
            }
        }
        return Optional.empty();
    }

    public static String words(Class<? extends Enum<?>> type) {
        return Stream.of(type.getEnumConstants()).map(Text::word).collect(joining(", "));
    }

    public static String firstLine(String text) {
        return text.strip().lines().findFirst().orElse("");
    }

    public static String message(Throwable problem) {
        return requireNonNullElse(problem.getMessage(), problem.toString());
    }

    /** Keeps only letters, digits and hyphens, so that any text is safe as a file name on any system. */
    public static String slug(String text) {
        String slug = text.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-");
        // The cut leaves room for a prefix and an ending within a file system's limit on names.
        slug = slug.substring(0, Math.min(slug.length(), 100)).replaceAll("^-|-$", "");
        return slug.isEmpty() ? "unnamed" : slug;
    }

    /** Returns a command that a POSIX shell splits back into these words. */
    public static String command(List<String> words) {
        return words.stream()
                .map(word -> word.matches("[\\w./:=,%+@-]+") ? word : "'" + word.replace("'", "'\\''") + "'")
                .collect(joining(" "));
    }

    /** Reads a file that is packed beside {@code owner}. */
    public static String resource(Class<?> owner, String name) {
        try (InputStream in = requireNonNull(owner.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Replaces control characters, which could steer a terminal. */
    public static String printable(String text) {
        return text.replaceAll("[\\p{Cc}&&[^\\n\\t]]", "?");
    }
}
