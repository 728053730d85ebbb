package clgauge.report.compare;

import static java.util.stream.Collectors.joining;

import clgauge.analysis.interval.Estimate;
import clgauge.common.Sizes;
import clgauge.common.Text;
import clgauge.report.benchmark.Scorecard;
import clgauge.report.page.Page;
import clgauge.report.page.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Says who wins what among different devices, in a sentence for each and one table of ratios to the baseline. */
final class ChoiceReport {
    private final List<Contest> contests;
    private final List<Contender> sides;
    private final Table table;

    private ChoiceReport(List<Contest> contests) {
        this.contests = contests;
        sides = Stream.concat(
                        Stream.of(contests.getFirst().baseline()),
                        contests.stream().map(Contest::other))
                .toList();
        table = new Table(row(
                "figure",
                side -> ">" + side.name(),
                contest -> ">" + contest.other().name() + ": times as fast"));
    }

    /** All contests have one baseline. */
    static Page.Section section(List<Contest> contests) {
        return new ChoiceReport(contests).section();
    }

    private Page.Section section() {
        Scorecard.labels(sides.stream().map(Contender::card).toList())
                .forEach(label -> table.add(
                        Table.Tone.PLAIN,
                        row(
                                label,
                                side -> side.line(label).map(this::cell).orElse(""),
                                contest -> contest.ratio(label)
                                        .map(ChoiceReport::text)
                                        .orElse(""))));
        addFact("Memory", side -> Sizes.rounded(side.device().limits().globalMemory()));
        addFact("Largest buffer", side -> Sizes.rounded(side.device().limits().maxAllocation()));
        addFact(
                "Usable capacity",
                side -> side.capacity().isPresent()
                        ? Sizes.rounded(Math.round(side.capacity().getAsDouble()))
                        : "not measured");
        return new Page.Section(
                "Who wins what",
                contests.stream().map(Contest::sentence).collect(joining("\n")) + disturbances()
                        + "\nRatios are against "
                        + sides.getFirst().name() + ", with their 95% intervals. A win needs its whole interval past "
                        + Text.significant(100 * contests.getFirst().threshold(), 3)
                        + "%. Usable capacity is the most that a run of 'stress multiple buffer' proved, if its folder is among the inputs.",
                table);
    }

    private void addFact(String label, Function<Contender, String> value) {
        table.add(Table.Tone.PLAIN, row(label, value, _ -> ""));
    }

    private List<String> row(String label, Function<Contender, String> value, Function<Contest, String> ratio) {
        List<String> cells = new ArrayList<>(List.of(label, value.apply(sides.getFirst())));
        contests.forEach(contest -> cells.addAll(List.of(value.apply(contest.other()), ratio.apply(contest))));

        return cells;
    }

    private static String text(Estimate ratio) {
        return Text.figure(ratio.value())
                + (ratio.low() == null || ratio.high() == null
                        ? ""
                        : " (" + Text.figure(ratio.low()) + " to " + Text.figure(ratio.high()) + ")");
    }

    /** Says beside a figure what keeps it from being compared. */
    private String cell(Scorecard.Line line) {
        boolean alike = sides.stream()
                .flatMap(side -> side.line(line.label()).stream())
                .filter(other -> other.speed() != null)
                .allMatch(other -> other.caseName().equals(line.caseName()));
        return line.figure()
                + (alike || line.speed() == null || line.caseName().isEmpty() ? "" : " (" + line.caseName() + ")")
                + (line.disturbed() ? " (disturbed)" : "");
    }

    private String disturbances() {
        return sides.stream()
                .filter(side -> side.card().stream().anyMatch(Scorecard.Line::disturbed))
                .map(side -> "\nOther work disturbed some figures of " + side.name()
                        + ", so they have no ratio. Measure it again on an idle machine.")
                .collect(joining());
    }
}
