package clgauge.report.text;

import static java.util.stream.Collectors.joining;

import clgauge.common.AtomicFile;
import clgauge.common.Text;
import clgauge.report.page.Page;
import clgauge.report.page.Table;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** Writes a page's figures and tables as Markdown, for a pull request or a job summary. */
public final class Markdown {
    /** Keeps a large page within what such sites accept. */
    private static final int MOST_ROWS = 60;

    private Markdown() {}

    public static void write(Page page, Path file) {
        StringBuilder text =
                new StringBuilder("## " + escaped(page.title()) + "\n\n" + escaped(page.subtitle()) + "\n\n");
        page.tiles()
                .forEach(tile -> text.append("- " + escaped(tile.label()) + ": **" + escaped(tile.figure()) + "**"
                        + (tile.note().isEmpty()
                                ? ""
                                : " (" + escaped(tile.note().replace("\n", ", ")) + ")") + "\n"));
        for (Page.Section section : page.sections()) {
            if (!section.table().isEmpty() && !section.folded()) {
                text.append("\n### " + escaped(section.heading()) + "\n\n"
                        + (section.text().isEmpty() ? "" : escaped(section.text()) + "\n\n"));
                append(text, section.table());
            }
        }
        AtomicFile.write(file, text.toString());
    }

    private static void append(StringBuilder text, Table table) {
        List<Integer> columns = table.columns();
        Consumer<Function<Integer, String>> line =
                cell -> text.append(columns.stream().map(cell).collect(joining(" | ", "| ", " |\n")));
        line.accept(column -> escaped(table.heading(column)));
        line.accept(column -> table.isFigure(column) ? "---:" : "---");
        table.rows().stream()
                .limit(MOST_ROWS)
                .forEach(row -> line.accept(column -> escaped(row.cells().get(column))));
        if (table.rows().size() > MOST_ROWS) {
            text.append("\nThe CSV file has " + Text.count(table.rows().size() - MOST_ROWS, "more row") + ".\n");
        }
    }

    private static String escaped(String text) {
        return Text.printable(text)
                .replaceAll("[\\\\`*_\\[\\]<>|&~#@$]", "\\\\$0")
                .replace("\n", "<br>");
    }
}
