package clgauge.report.benchmark;

import static java.util.stream.Collectors.joining;

import clgauge.report.page.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Lays scorecards out as tables. */
public final class ScorecardTable {
    private ScorecardTable() {}

    static Table table(List<Scorecard.Line> lines) {
        Table table = new Table("scorecard", ">figure", ">95% interval", ">of the link", "decided by", "measured with");
        lines.forEach(line -> table.add(
                line.tone(),
                line.label(),
                line.figure(),
                line.interval(),
                line.ofLimit(),
                line.decidedBy(),
                line.measuredWith()));
        return table;
    }

    /** Shows several runs' scorecards, with a column for each. */
    public static Table sideBySide(Map<String, List<Scorecard.Line>> byRun) {
        Table table = new Table(Stream.of(
                        Stream.of("scorecard"), byRun.keySet().stream().map(run -> ">" + run), Stream.of("decided by"))
                .flatMap(Function.identity())
                .toList());
        Scorecard.labels(byRun.values()).forEach(label -> {
            List<Optional<Scorecard.Line>> row = byRun.values().stream()
                    .map(card -> card.stream()
                            .filter(line -> line.label().equals(label))
                            .findFirst())
                    .toList();
            // Figures for different sizes or programs must not pass for comparable.
            boolean alike = row.stream()
                            .flatMap(Optional::stream)
                            .filter(line -> line.tone() == Table.Tone.PLAIN)
                            .map(Scorecard.Line::workload)
                            .distinct()
                            .count()
                    <= 1;
            List<String> cells = new ArrayList<>(List.of(label));
            row.forEach(line -> cells.add(line.map(each -> each.figure()
                            + (alike || each.workload().isEmpty() || each.tone() != Table.Tone.PLAIN
                                    ? ""
                                    : " (" + each.workload() + ")"))
                    .orElse("")));
            cells.add(row.stream()
                    .flatMap(Optional::stream)
                    .map(Scorecard.Line::decidedBy)
                    .filter(part -> !part.isEmpty())
                    .distinct()
                    .collect(joining(" / ")));
            table.add(Table.Tone.PLAIN, cells);
        });
        return table;
    }
}
