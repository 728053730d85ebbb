package clgauge.stress.report;

import clgauge.common.Sizes;
import clgauge.common.Text;
import clgauge.report.chart.BarChart;
import clgauge.report.chart.Chart;
import clgauge.report.page.Page;
import clgauge.report.page.Table;
import clgauge.stress.records.Diagnosis;
import clgauge.stress.records.ErrorMap;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** Shows where a test's errors lie, and in which bits. */
final class ErrorSections {
    /** A bar is then a few pixels wide, so that a single bad cell still shows. */
    private static final int ADDRESS_BARS = 128;

    private ErrorSections() {}

    static Page.Section of(String test, ErrorMap map) {
        String name = test + " " + Text.word(map.source());
        long counted = map.flips().stream()
                .mapToLong(flips -> flips.toOne() + flips.toZero())
                .sum();
        List<Chart> charts =
                new ArrayList<>(map.source() == ErrorMap.Source.MEMORY ? List.of(addresses(name, map)) : List.of());
        charts.add(bits(name, map));
        return new Page.Section(
                "Errors: " + name,
                "Over the whole test " + Diagnosis.counts(map) + ". "
                        + Diagnosis.of(map).sentence()
                        + (counted < map.bits()
                                ? " The chart of bits covers " + Text.count(counted, "wrong bit") + "."
                                : ""),
                charts,
                words(map));
    }

    private static Chart addresses(String name, ErrorMap map) {
        double barBytes = (double) map.testedBytes() / ADDRESS_BARS;
        double[] words = new double[ADDRESS_BARS];
        for (ErrorMap.Range range : map.ranges()) {
            double from = (double) map.position(range.start());
            double length = (double) (range.end() - range.start().offset());
            // Nothing says where in a range its words lie, so they are spread evenly.
            for (int bar = (int) (from / barBytes); bar < ADDRESS_BARS && bar * barBytes < from + length; bar++) {
                words[bar] += (double) range.words()
                        * (Math.min(from + length, (bar + 1) * barBytes) - Math.max(from, bar * barBytes))
                        / length;
            }
        }
        return new BarChart(
                "error addresses " + name,
                "Wrong words by address",
                "position (MiB, with the objects end to end)",
                "wrong words read",
                (double) map.testedBytes() / Sizes.MIB,
                barBytes / Sizes.MIB,
                Map.of(
                        "wrong words",
                        IntStream.range(0, ADDRESS_BARS)
                                .filter(bar -> words[bar] > 0)
                                .mapToObj(bar -> new Chart.Point((bar + 0.5) * barBytes / Sizes.MIB, words[bar]))
                                .toList()));
    }

    private static Chart bits(String name, ErrorMap map) {
        Map<String, List<Chart.Point>> directions = new LinkedHashMap<>();
        directions.put(
                "0 read as 1",
                map.flips().stream()
                        .map(flips -> new Chart.Point(flips.bit(), (double) flips.toOne()))
                        .toList());
        directions.put(
                "1 read as 0",
                map.flips().stream()
                        .map(flips -> new Chart.Point(flips.bit(), (double) flips.toZero()))
                        .toList());
        return new BarChart(
                "error bits " + name,
                "Wrong bits by position",
                "bit of the 64-bit word",
                "wrong bits read",
                Long.SIZE - 1,
                0.9,
                directions);
    }

    private static Table words(ErrorMap map) {
        Table table = new Table(
                "word",
                "pattern",
                ">expected",
                ">found",
                ">second read",
                ">after a rewrite",
                ">times",
                "holds the data of");
        map.first()
                .forEach(word -> table.add(
                        Diagnosis.where(map, word),
                        word.pattern(),
                        Diagnosis.hex(word.expected()),
                        Diagnosis.hex(word.found()),
                        Diagnosis.hex(word.secondRead()),
                        Diagnosis.hex(word.afterRewrite()),
                        Long.toString(word.times()),
                        Objects.toString(word.dataOf(), "")));
        return table;
    }
}
