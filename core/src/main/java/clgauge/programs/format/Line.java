package clgauge.programs.format;

/** Holds one logical line of a header without its comment, and says where it began. */
record Line(String file, int number, String text) {
    FormatError error(String cause) {
        return new FormatError(file, number, cause);
    }

    /** Quotes the user's text, cut to a length that a message can carry. */
    static String quote(String text) {
        return "'" + (text.length() > 60 ? text.substring(0, 60) + "..." : text) + "'";
    }
}
