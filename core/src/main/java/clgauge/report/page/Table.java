package clgauge.report.page;

import clgauge.common.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** Holds rows of text, for a terminal or a page. */
public final class Table {
    public enum Tone {
        PLAIN,
        GOOD,
        WARN,
        BAD
    }

    /** {@code links} gives, by column, the file that a cell leads to. Its path is from the page, with forward slashes. */
    public record Row(Tone tone, List<String> cells, Map<Integer, String> links) {}

    private final List<String> header;
    private final List<Row> rows = new ArrayList<>();

    /** A heading that starts with {@code >} marks a column of figures, which is set flush right. */
    public Table(String... header) {
        this(List.of(header));
    }

    public Table(List<String> header) {
        this.header = header;
    }

    public void add(String... cells) {
        add(Tone.PLAIN, List.of(cells));
    }

    public void add(Tone tone, String... cells) {
        add(tone, List.of(cells));
    }

    public void add(Tone tone, List<String> cells) {
        add(tone, cells, Map.of());
    }

    public void add(Tone tone, List<String> cells, Map<Integer, String> links) {
        rows.add(new Row(tone, cells, links));
    }

    public boolean isEmpty() {
        return rows.isEmpty();
    }

    public List<Row> rows() {
        return rows;
    }

    public String heading(int column) {
        return header.get(column).substring(isFigure(column) ? 1 : 0);
    }

    public boolean isFigure(int column) {
        return header.get(column).startsWith(">");
    }

    /** Returns the columns that hold anything. */
    public List<Integer> columns() {
        return IntStream.range(0, header.size())
                .filter(column ->
                        rows.stream().anyMatch(row -> !row.cells().get(column).isEmpty()))
                .boxed()
                .toList();
    }

    /** Aligns the columns. A cell shows its first line only, and no control character reaches the terminal. */
    public String text() {
        return text(Integer.MAX_VALUE);
    }

    String text(int mostRows) {
        List<Integer> columns = columns();
        List<List<String>> lines = new ArrayList<>();
        lines.add(
                columns.stream().map(column -> Text.printable(heading(column))).toList());
        rows.stream()
                .limit(mostRows)
                .forEach(row -> lines.add(columns.stream()
                        .map(column -> Text.printable(Text.firstLine(row.cells().get(column))))
                        .toList()));
        int[] widths = IntStream.range(0, columns.size())
                .map(i -> lines.stream()
                        .mapToInt(line -> line.get(i).length())
                        .max()
                        .orElse(0))
                .toArray();
        StringBuilder text = new StringBuilder();
        for (List<String> line : lines) {
            StringJoiner cells = new StringJoiner("  ");
            for (int i = 0; i < widths.length; i++) {
                String padding = " ".repeat(widths[i] - line.get(i).length());
                cells.add(isFigure(columns.get(i)) ? padding + line.get(i) : line.get(i) + padding);
            }
            text.append(cells.toString().stripTrailing()).append('\n');
        }
        return text + (rows.size() > mostRows ? "and " + Text.count(rows.size() - mostRows, "more row") + "\n" : "");
    }
}
