package clgauge.programs.format;

import java.math.BigInteger;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads numbers as C spells them. */
final class Literals {
    private static final Pattern INTEGER =
            Pattern.compile("([+-]?)(?:0[xX]0*(\\p{XDigit}{1,16})|0+([0-7]{1,22})|(0|[1-9]\\d{0,19}))");
    private static final Pattern DECIMAL = Pattern.compile("[+-]?(\\d++\\.?\\d*+|\\.\\d++)([eE][+-]?\\d++)?");
    private static final Pattern HEXADECIMAL =
            Pattern.compile("[+-]?0[xX](\\p{XDigit}++\\.?\\p{XDigit}*+|\\.\\p{XDigit}++)([pP][+-]?\\d++)?");

    /** This leaves room for any double written out in full, and bounds the work on a longer word. */
    private static final int LONGEST = 1100;

    private Literals() {}

    /** Reads decimal, hexadecimal, or octal after a leading zero. Values past 2^63 come back as their bits. */
    static OptionalLong integer(String word) {
        Matcher parts = INTEGER.matcher(word);
        if (word.length() > LONGEST || !parts.matches()) {
            return OptionalLong.empty();
        }
        BigInteger size = parts.group(2) != null
                ? new BigInteger(parts.group(2), 16)
                : parts.group(3) != null ? new BigInteger(parts.group(3), 8) : new BigInteger(parts.group(4));
        if (size.bitLength() > Long.SIZE) {
            return OptionalLong.empty();
        }
        return OptionalLong.of(parts.group(1).equals("-") ? -size.longValue() : size.longValue());
    }

    static OptionalDouble floating(String word) {
        if (word.length() > LONGEST) {
            return OptionalDouble.empty();
        } else if (DECIMAL.matcher(word).matches()) {
            return OptionalDouble.of(Double.parseDouble(word));
        }
        Matcher hexadecimal = HEXADECIMAL.matcher(word);
        if (hexadecimal.matches()) {
            return OptionalDouble.of(Double.parseDouble(hexadecimal.group(2) == null ? word + "p0" : word));
        }
        return switch (word.toLowerCase(Locale.ROOT)) {
            case "nan", "+nan" -> OptionalDouble.of(Double.NaN);
            case "-nan" -> OptionalDouble.of(Double.longBitsToDouble(0xFFF8L << 48));
            case "inf", "+inf", "infinity", "+infinity" -> OptionalDouble.of(Double.POSITIVE_INFINITY);
            case "-inf", "-infinity" -> OptionalDouble.of(Double.NEGATIVE_INFINITY);
            default -> OptionalDouble.empty();
        };
    }
}
