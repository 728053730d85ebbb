package clgauge.programs.format;

import clgauge.common.Text;
import java.util.Locale;
import java.util.OptionalLong;
import java.util.StringTokenizer;

/** Steps through the words of a value. */
final class Words {
    private final Line line;
    private final StringTokenizer rest;
    private String next = "";

    Words(Line line, String text) {
        this.line = line;
        this.rest = new StringTokenizer(text);
        advance();
    }

    private void advance() {
        next = rest.hasMoreTokens() ? rest.nextToken() : "";
    }

    boolean hasNext() {
        return !next.isEmpty();
    }

    String peek() {
        return next;
    }

    String take(String what) {
        if (!hasNext()) {
            throw error("expected " + what + ", but the line ends");
        }
        String word = next;
        advance();
        return word;
    }

    /** Takes the next word if it is {@code keyword}. */
    boolean accept(String keyword) {
        boolean found = next.equalsIgnoreCase(keyword);
        if (found) {
            advance();
        }
        return found;
    }

    Words after(String keyword) {
        if (!accept(keyword)) {
            throw error("expected " + keyword + ", found " + (hasNext() ? Line.quote(next) : "the end of the line"));
        }
        return this;
    }

    /** Takes a number from 0 to {@code most}. */
    long count(String what, long most) {
        String word = take(what);
        OptionalLong value = Literals.integer(word);
        if (value.isEmpty() || value.getAsLong() < 0 || value.getAsLong() > most) {
            throw error(what + " must be a whole number from 0 to " + most + ", not " + Line.quote(word));
        }
        return value.getAsLong();
    }

    boolean flag() {
        String word = take("true or false");
        return switch (word.toLowerCase(Locale.ROOT)) {
            case "true", "1" -> true;
            case "false", "0" -> false;
            default -> throw error("expected true or false, found " + Line.quote(word));
        };
    }

    <E extends Enum<E>> E constant(Class<E> type) {
        String word = take("one of " + Text.words(type));
        return Text.constant(type, word)
                .orElseThrow(() -> error(Line.quote(word) + " is not one of " + Text.words(type)));
    }

    /** Passes on what was read, once it is clear that nothing follows it. */
    <T> T end(T value) {
        if (hasNext()) {
            throw error("unexpected " + Line.quote(next));
        }
        return value;
    }

    FormatError error(String cause) {
        return line.error(cause);
    }
}
