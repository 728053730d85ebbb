package clgauge.store.format;

import static java.util.Objects.requireNonNullElse;

import clgauge.common.AtomicFile;
import clgauge.common.InputFile;
import clgauge.common.Redaction;
import clgauge.common.Text;
import clgauge.common.UserError;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/** Reads and writes RFC 4180 files in UTF-8, with decimal points in every locale. */
public final class Csv {
    /** Text that a spreadsheet would run as a formula is written after an apostrophe, which reading removes. */
    private static final Pattern FORMULA = Pattern.compile("'*[=+\\-@\t\r]");

    private static final Pattern NUMBER = Pattern.compile("[+-]?(\\d++[.,]?\\d*+|[.,]\\d++)([eE][+-]?\\d++)?");

    private Csv() {}

    /** Cells may be text, numbers, booleans, enum constants or null. */
    public static void write(Path file, List<String> header, Stream<List<@Nullable Object>> rows) {
        StringBuilder text = new StringBuilder();
        try (CSVPrinter printer = new CSVPrinter(text, CSVFormat.RFC4180)) {
            printer.printRecord(header);
            printer.printRecords(rows.map(row -> row.stream().map(Csv::cell).toList()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        AtomicFile.write(file, text.toString());
    }

    public static List<@Nullable Object> row(@Nullable Object... cells) {
        return Arrays.asList(cells);
    }

    private static @Nullable String cell(@Nullable Object value) {
        return switch (value) {
            case null -> null;
            case Double number -> Double.isFinite(number) ? Text.significant(number, 9) : null;
            case Enum<?> constant -> Text.word(constant);
            case String text -> FORMULA.matcher(text).lookingAt() ? "'" + text : text;
            default -> value.toString();
        };
    }

    /**
     * Reads the rows below the first line that names {@code firstColumn}. That line also shows the separator, since a
     * spreadsheet may have changed it.
     *
     * @param derived gives the cells of columns that the file may lack
     */
    public static List<Row> read(Path file, String firstColumn, Map<String, Function<Row, String>> derived) {
        return parse(file, InputFile.text(AtomicFile.newest(file)), firstColumn, derived);
    }

    public static List<Row> parse(
            Path file, String text, String firstColumn, Map<String, Function<Row, String>> derived) {
        Matcher start = Pattern.compile(
                        "^(?:[^\\r\\n]*?([,;\\t|]))??[ \"]*" + firstColumn + "[ \"]*(?:([,;\\t|])|$)",
                        Pattern.MULTILINE | Pattern.CASE_INSENSITIVE)
                .matcher(text);
        if (!start.find() || (start.group(1) == null && start.group(2) == null)) {
            throw new ForeignFile(file + " has no header row with a '" + firstColumn + "' column");
        }
        long linesBefore = text.substring(0, start.start()).lines().count();
        CSVFormat format = CSVFormat.RFC4180
                .builder()
                .setDelimiter(requireNonNullElse(start.group(2), start.group(1)))
                .setIgnoreSurroundingSpaces(true)
                .setTrim(true)
                .get();
        try (CSVParser parser = CSVParser.parse(text.substring(start.start()), format)) {
            Iterator<CSVRecord> records = parser.iterator();
            List<String> header = records.next().toList();
            Map<String, Integer> columns = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
            header.stream().filter(name -> !name.isEmpty()).forEach(name -> columns.put(name, header.indexOf(name)));
            int width = Collections.max(columns.values()) + 1;
            Map<String, Integer> asWritten = new HashMap<>(columns);
            List<Row> rows = new ArrayList<>();
            while (records.hasNext()) {
                List<String> cells = Arrays.asList(records.next().values());
                Row row =
                        new Row(file, linesBefore + parser.getCurrentLineNumber(), columns, asWritten, cells, derived);
                int filled = cells.size();
                while (filled > 0 && cells.get(filled - 1).isEmpty()) {
                    filled--;
                }
                if (filled > 0) {
                    if (cells.size() < width || filled > width) {
                        throw row.error(
                                "it has " + Text.count(cells.size(), "cell") + " where the header has " + width);
                    }
                    rows.add(row);
                }
            }
            return rows;
        } catch (IOException | UncheckedIOException e) {
            throw new UserError(file + " is not valid CSV: " + Text.message(requireNonNullElse(e.getCause(), e)));
        }
    }

    /** Holds one row, whose errors name the file, line and column. {@code columns} ignores letter case, and {@code asWritten} finds the usual spelling several times as fast. */
    public record Row(
            Path file,
            long line,
            Map<String, Integer> columns,
            Map<String, Integer> asWritten,
            List<String> cells,
            Map<String, Function<Row, String>> derived) {
        public String text(String column) {
            Integer index = asWritten.containsKey(column) ? asWritten.get(column) : columns.get(column);
            if (index == null) {
                return Optional.ofNullable(derived.get(column))
                        .orElseThrow(() -> new UserError(file + " has no '" + column + "' column"))
                        .apply(this);
            }
            String text = cells.get(index);
            return text.startsWith("'") && FORMULA.matcher(text).lookingAt() ? text.substring(1) : text;
        }

        /** Reads and redacts a detail or a command, in which an earlier release may have left a secret. */
        public String message(String column) {
            String text = text(column);
            return text.isEmpty() ? text : Redaction.message(text);
        }

        public @Nullable Double optionalNumber(String column) {
            return text(column).isEmpty() ? null : number(column);
        }

        /** Takes a decimal comma too, except where it could be separating thousands. */
        public double number(String column) {
            String text = text(column);
            if (text.indexOf(',') >= 0 && text.matches("[+-]?[1-9]\\d{0,2},\\d{3}")) {
                throw error(column + " is '" + text
                        + "', whose comma may mark decimals or thousands; write it with a decimal point");
            }
            double number = isDigits(text) || NUMBER.matcher(text).matches()
                    ? Double.parseDouble(text.replace(',', '.'))
                    : Double.NaN;
            if (!Double.isFinite(number)) {
                throw error(column + " is '" + text + "', not a plain number");
            }
            return number;
        }

        /** A history holds millions of numbers, nearly all of them digits around one point, and the pattern is slow. */
        private static boolean isDigits(String text) {
            int point = text.indexOf('.');
            for (int at = 0; at < text.length(); at++) {
                if (at != point && (text.charAt(at) < '0' || text.charAt(at) > '9')) {
                    return false;
                }
            }
            return text.length() > (point < 0 ? 0 : 1);
        }

        public long whole(String column) {
            double number = number(column);
            if (number != Math.rint(number) || number < 0) {
                throw error(column + " is '" + text(column) + "', not a whole number");
            }
            return (long) number;
        }

        public boolean flag(String column) {
            if (!text(column).equalsIgnoreCase("true") && !text(column).equalsIgnoreCase("false")) {
                throw error(column + " is '" + text(column) + "', not true or false");
            }
            return Boolean.parseBoolean(text(column));
        }

        public <E extends Enum<E>> E constant(String column, Class<E> type) {
            return Text.constant(type, text(column))
                    .orElseThrow(() -> error(column + " is '" + text(column) + "', not one of " + Text.words(type)));
        }

        public UserError error(String cause) {
            return new UserError(file + ", line " + line + ": " + cause);
        }
    }
}
