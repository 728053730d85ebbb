package clgauge.report.html;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import clgauge.common.AtomicFile;
import clgauge.common.Text;
import clgauge.report.chart.Chart;
import clgauge.report.chart.ChartFont;
import clgauge.report.chart.ChartStyle;
import clgauge.report.page.Page;
import clgauge.report.page.Table;
import com.samskivert.mustache.Mustache;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes a page as one self-contained {@code report.html}, and its charts as {@code charts/*.png}. */
public final class Html {
    public static final String FILE = "report.html";

    /** Shorter cells stay on one line, and longer ones wrap so that the table fits the page. */
    private static final int LONGEST_UNBROKEN = 26;

    private static final int PHONE_CHARACTERS = 46;
    /** In a table that is wider than this, figures wrap too. */
    private static final int PAGE_CHARACTERS = 110;

    private Html() {}

    /** Returns false if the charts had to be left out because this machine cannot draw text. */
    public static boolean write(Page page, Path folder) {
        return write(page, folder.resolve(FILE), folder.resolve("charts"));
    }

    /** Writes a page that is replaced again and again, and so keeps no files of its charts. */
    public static void writeAlone(Page page, Path file) {
        write(page, file, null);
    }

    private static boolean write(Page page, Path file, @Nullable Path chartFolder) {
        boolean wantsCharts =
                page.sections().stream().anyMatch(section -> !section.charts().isEmpty());
        boolean drawn = !wantsCharts || ChartFont.isReady();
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
                                .map(section -> section(section, drawn ? section.charts() : List.of(), chartFolder))
                                .toList());
        AtomicFile.write(
                file,
                Mustache.compiler()
                        .emptyStringIsFalse(true)
                        .compile(Text.resource(Html.class, "page.html"))
                        .execute(model));
        return drawn;
    }

    private static Map<String, Object> section(Page.Section section, List<Chart> charts, @Nullable Path folder) {
        Table table = section.table();
        List<Integer> columns = table.columns();
        return Map.of(
                "heading",
                section.heading(),
                "text",
                section.text(),
                "open",
                !section.folded(),
                "charts",
                charts.parallelStream().map(chart -> chart(chart, folder)).toList(),
                "hasTable",
                !table.isEmpty(),
                "prose",
                isTooWideForAPhone(table),
                "dense",
                leastWidth(table) > PAGE_CHARACTERS,
                "header",
                columns.stream()
                        .map(column -> cell(table, column, table.heading(column), null))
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
                                                        row.cells().get(column),
                                                        row.links().get(column)))
                                                .toList()))
                        .toList());
    }

    /** On a narrow screen such a table shows each row as a block, so that nothing scrolls sideways. */
    private static boolean isTooWideForAPhone(Table table) {
        return table.rows().stream()
                        .flatMap(row -> row.cells().stream())
                        .anyMatch(text -> text.length() > 2 * LONGEST_UNBROKEN)
                || leastWidth(table) > PHONE_CHARACTERS;
    }

    private static int leastWidth(Table table) {
        return table.columns().stream()
                .mapToInt(column -> 1 + leastWidth(table, column))
                .sum();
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

    private static Map<String, Object> cell(Table table, int column, String text, @Nullable String link) {
        return Map.of(
                "link",
                link == null ? "" : address(link),
                "value",
                text,
                "label",
                table.heading(column),
                "kind",
                table.isFigure(column) ? "figure" : text.length() > LONGEST_UNBROKEN ? "long" : "short");
    }

    /** The leading dot keeps a name with a colon from passing for a scheme. */
    private static String address(String path) {
        return Stream.of(path.split("/"))
                .map(name -> URLEncoder.encode(name, UTF_8).replace("+", "%20"))
                .collect(joining("/", "./", ""));
    }

    private static Map<String, Object> chart(Chart chart, @Nullable Path folder) {
        byte[] png = ChartStyle.png(chart);
        if (folder != null) {
            AtomicFile.write(folder.resolve(Text.slug(chart.name()) + ".png"), png);
        }
        return Map.of("alt", chart.title(), "png", Base64.getEncoder().encodeToString(png));
    }
}
