package clgauge.report.benchmark;

import static java.util.stream.Collectors.joining;

import clgauge.common.Text;
import clgauge.model.Declaration;
import clgauge.model.Figure;
import clgauge.model.Roof;
import clgauge.report.chart.RooflineChart;
import clgauge.report.page.Page;
import clgauge.report.page.Quantities;
import clgauge.report.page.Table;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Says where a kernel stops being limited by memory and starts being limited by arithmetic. */
final class Roofline {
    private record Peak(Declaration.ScorecardPlace place, Figure figure) {}

    private Roofline() {}

    /** The section is empty unless both kinds of roof were measured. */
    static Page.Section section(List<MeasuredCase> measured) {
        List<Peak> arithmetic = peaks(measured, Roof.ARITHMETIC);
        List<Peak> memories = peaks(measured, Roof.MEMORY);
        if (arithmetic.isEmpty() || memories.isEmpty()) {
            return new Page.Section("Roofline", "", new Table());
        }
        Peak memory = memories.getFirst();
        return new Page.Section(
                "Roofline",
                "No kernel runs above these lines. To reach a peak from '"
                        + memory.place().label()
                        + "', a kernel needs this many operations for each byte that it reads: "
                        + arithmetic.stream()
                                .map(peak -> Text.figure(peak.figure().number()
                                                / memory.figure().number()) + " for '"
                                        + peak.place().label() + "'")
                                .collect(joining(", "))
                        + ".",
                List.of(new RooflineChart(byLegend(arithmetic), byLegend(memories))),
                new Table());
    }

    private static List<Peak> peaks(List<MeasuredCase> measured, Roof roof) {
        return measured.stream()
                .filter(each -> each.series().isAverageTime())
                .flatMap(each -> each.declaration().scorecard().stream()
                        .filter(place -> place.roof() == roof && each.series().has(place.params()))
                        .flatMap(place ->
                                Stream.ofNullable(each.get(place.metric())).map(figure -> new Peak(place, figure))))
                .sorted(Comparator.comparingInt(peak -> peak.place().order()))
                .toList();
    }

    private static Map<String, Double> byLegend(List<Peak> peaks) {
        Map<String, Double> rates = new LinkedHashMap<>();
        peaks.forEach(peak -> rates.put(
                peak.place().label() + ": " + Quantities.of(peak.figure()),
                peak.figure().number()));
        return rates;
    }
}
