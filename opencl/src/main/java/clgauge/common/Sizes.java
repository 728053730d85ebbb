package clgauge.common;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads and writes byte counts as people write them: {@code 4B}, {@code 4KiB}, {@code 64MiB}, {@code 1GiB}. */
public final class Sizes {
    public static final long KIB = 1L << 10;
    public static final long MIB = 1L << 20;
    public static final long GIB = 1L << 30;

    private static final List<String> UNITS = List.of("B", "KiB", "MiB", "GiB", "TiB");
    private static final Pattern SIZE =
            Pattern.compile("(\\d{1,15}(?:\\.\\d{1,9})?) ?(?:B|([KMGT])(?:iB)?)?", Pattern.CASE_INSENSITIVE);

    private Sizes() {}

    /** Refuses {@code MB} and its kin, which mean two different sizes. */
    public static long parse(String text) {
        Matcher size = SIZE.matcher(text.strip());
        if (size.matches()) {
            int power = size.group(2) == null ? 0 : "KMGT".indexOf(size.group(2).toUpperCase(Locale.ROOT)) + 1;
            BigDecimal bytes = new BigDecimal(size.group(1)).multiply(BigDecimal.valueOf(1L << (10 * power)));
            if (bytes.signum() > 0 && bytes.stripTrailingZeros().scale() <= 0 && bytes.doubleValue() < 0x1p50) {
                return bytes.longValueExact();
            }
        }
        throw new UserError("'" + text + "' is not a size; write a whole number of bytes from 1B to 1023TiB,"
                + " such as 4B, 4KiB, 64MiB or 1GiB");
    }

    /** Returns the one spelling of a size, in the largest unit that divides it. */
    public static String exact(long bytes) {
        int power = bytes == 0 ? 0 : Math.min(Long.numberOfTrailingZeros(bytes) / 10, UNITS.size() - 1);
        return (bytes >> (10 * power)) + UNITS.get(power);
    }

    public static String rounded(long bytes) {
        return rounded(bytes, 4);
    }

    public static String rounded(long bytes, int digits) {
        int power = Math.min((63 - Long.numberOfLeadingZeros(bytes | 1)) / 10, UNITS.size() - 1);
        return Text.significant((double) bytes / (1L << (10 * power)), digits) + " " + UNITS.get(power);
    }

    public static String mebibytes(long bytes) {
        return String.format(Locale.ROOT, "%,d MiB", bytes / MIB);
    }
}
