package clgauge.report.html;

import clgauge.common.AtomicFile;
import clgauge.common.Text;
import clgauge.report.chart.Chart;
import clgauge.report.chart.ChartStyle;
import clgauge.report.chart.FontProbe;
import clgauge.report.page.Page;
import clgauge.report.page.Table;
import com.samskivert.mustache.Mustache;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Writes a page as one self-contained {@code report.html}, and its charts as {@code charts/*.png}. */
public final class Html {
    public static final String FILE = "report.html";

    /** Shorter cells stay on one line, and longer ones wrap so that the table fits the page. */
    private static final int LONGEST_UNBROKEN = 26;

    private static final int PHONE_CHARACTERS = 46;

    private Html() {}

    /** Returns false if the charts had to be left out because this machine cannot draw text. */
    public static boolean write(Page page, Path folder) {
        boolean wantsCharts =
                page.sections().stream().anyMatch(section -> !section.charts().isEmpty());
        boolean drawn = !wantsCharts || FontProbe.canDraw();
        Map<String, Object> model = Map.of(
                "title", page.title(),
                "subtitle", page.subtitle(),
                "noCharts", !drawn,
                "tiles",
                        page.tiles().stream()
                                .map(tile -> Map.of(
                                        "label",
                                        tile.label(),
                                        "figure",
                                        tile.figure(),
                                        "note",
                                        tile.note(),
                                        "tone",
                                        Text.word(tile.tone())))
                                .toList(),
                "sections",
                        page.sections().stream()
                                .filter(section -> !section.isEmpty())
                                .map(section -> section(section, drawn ? section.charts() : List.of(), folder))
                                .toList());
        AtomicFile.write(
                folder.resolve(FILE),
                Mustache.compiler()
                        .emptyStringIsFalse(true)
                        .compile(Text.resource(Html.class, "page.html"))
                        .execute(model));
        return drawn;
    }

    private static Map<String, Object> section(Page.Section section, List<Chart> charts, Path folder) {
        Table table = section.table();
        List<Integer> columns = table.columns();
        return Map.of(
                "heading", section.heading(),
                "text", section.text(),
                "open", !section.folded(),
                "charts",
                        charts.parallelStream()
                                .map(chart -> chart(chart, folder))
                                .toList(),
                "hasTable", !table.isEmpty(),
                "prose", isTooWideForAPhone(table),
                "header",
                        columns.stream()
                                .map(column -> cell(table, column, table.heading(column)))
                                .toList(),
                "rows",
                        table.rows().stream()
                                .map(row -> Map.of(
                                        "tone", Text.word(row.tone()),
                                        "cells",
                                                columns.stream()
                                                        .map(column -> cell(
                                                                table,
                                                                column,
                                                                row.cells().get(column)))
                                                        .toList()))
                                .toList());
    }

    /** On a narrow screen such a table shows each row as a block, so that nothing scrolls sideways. */
    private static boolean isTooWideForAPhone(Table table) {
        return table.rows().stream()
                        .flatMap(row -> row.cells().stream())
                        .anyMatch(text -> text.length() > 2 * LONGEST_UNBROKEN)
                || table.columns().stream()
                                .mapToInt(column -> 1 + leastWidth(table, column))
                                .sum()
                        > PHONE_CHARACTERS;
    }

    /** Headings and words can wrap, and figures cannot. */
    private static int leastWidth(Table table, int column) {
        Stream<String> cells = table.rows().stream().map(row -> row.cells().get(column));
        return Stream.concat(
                        Stream.of(table.heading(column).split(" ")),
                        table.isFigure(column) ? cells : cells.flatMap(text -> Stream.of(text.split(" "))))
                .mapToInt(String::length)
                .max()
                .orElse(0);
    }

    private static Map<String, Object> cell(Table table, int column, String text) {
        return Map.of(
                "value",
                text,
                "label",
                table.heading(column),
                "kind",
                table.isFigure(column) ? "figure" : text.length() > LONGEST_UNBROKEN ? "long" : "short");
    }

    private static Map<String, Object> chart(Chart chart, Path folder) {
        byte[] png = ChartStyle.png(chart);
        AtomicFile.write(folder.resolve("charts").resolve(Text.slug(chart.name()) + ".png"), png);
        return Map.of("alt", chart.title(), "png", Base64.getEncoder().encodeToString(png));
    }
}
