package clgauge.report.compare;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import clgauge.analysis.compare.Comparison;
import clgauge.analysis.interval.Estimate;
import clgauge.common.Sizes;
import clgauge.common.Text;
import clgauge.model.RunSummary;
import clgauge.report.benchmark.Scorecard;
import clgauge.report.page.Page;
import clgauge.report.page.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sets a device beside a baseline of another model, for someone who is choosing between them. */
final class ChoiceReport {
    /** {@code ratio} is the other device's speed over the baseline's, or null if the two did not measure the same thing. */
    private record Contest(
            Scorecard.Line baseline,
            Scorecard.Line other,
            @Nullable Estimate ratio) {}

    private static final int MOST_NAMED = 3;

    private final Comparison comparison;
    private final double threshold;
    private final List<Contest> contests;

    ChoiceReport(
            Comparison comparison, List<Scorecard.Line> ofBaseline, List<Scorecard.Line> ofOther, double threshold) {
        this.comparison = comparison;
        this.threshold = threshold;
        contests = ofBaseline.stream()
                .flatMap(baseline -> ofOther.stream()
                        .filter(other -> other.label().equals(baseline.label()))
                        .map(other -> new Contest(baseline, other, ratio(baseline, other))))
                .toList();
    }

    /** Two runs' errors are independent, so the widths of their intervals add in quadrature. */
    private static @Nullable Estimate ratio(Scorecard.Line baseline, Scorecard.Line other) {
        Estimate first = baseline.speed();
        Estimate second = other.speed();
        return first == null || second == null || !baseline.caseName().equals(other.caseName())
                ? null
                : Estimate.around(second.value() / first.value(), Math.hypot(halfWidth(first), halfWidth(second)));
    }

    private static double halfWidth(Estimate estimate) {
        return estimate.low() == null || estimate.high() == null
                ? Double.POSITIVE_INFINITY
                : Math.log(estimate.high() / estimate.low()) / 2;
    }

    /** Returns how many times as fast the winner is, for each figure that one side wins beyond doubt, the largest lead first. */
    private List<Map.Entry<String, Double>> wins(boolean ofOther) {
        List<Map.Entry<String, Double>> wins = new ArrayList<>();
        for (Contest contest : contests) {
            Estimate lead = contest.ratio() == null || ofOther
                    ? contest.ratio()
                    : contest.ratio().dividing(1);
            if (lead != null && lead.low() != null && lead.low() > 1 + threshold) {
                wins.add(Map.entry(contest.baseline().label(), lead.value()));
            }
        }
        wins.sort(Map.Entry.<String, Double>comparingByValue().reversed());
        return wins;
    }

    private String sentence(RunSummary side, boolean isOther) {
        List<Map.Entry<String, Double>> wins = wins(isOther);
        return side.name() + " wins "
                + (wins.isEmpty()
                        ? "none"
                        : wins.size()
                                + (wins.size() > MOST_NAMED ? ", most clearly " : ": ")
                                + wins.stream()
                                        .limit(MOST_NAMED)
                                        .map(win ->
                                                "'" + win.getKey() + "' by " + Text.figure(win.getValue()) + " times")
                                        .collect(joining(", ")))
                + ".";
    }

    List<Page.Tile> tiles() {
        return Stream.of(true, false)
                .map(isOther -> {
                    RunSummary side = isOther ? comparison.run() : comparison.baseline();
                    return new Page.Tile(
                            side.name(),
                            "wins " + wins(isOther).size() + " of "
                                    + contests.stream()
                                            .filter(contest -> contest.ratio() != null)
                                            .count(),
                            side.deviceName() + ", against "
                                    + (isOther ? comparison.baseline() : comparison.run()).name(),
                            Table.Tone.PLAIN);
                })
                .toList();
    }

    boolean isEmpty() {
        return contests.isEmpty();
    }

    Page.Section section() {
        Table table = new Table(
                "figure",
                ">" + comparison.baseline().name(),
                ">" + comparison.run().name(),
                ">times as fast",
                ">95% interval",
                "note");
        for (Contest contest : contests) {
            Estimate ratio = contest.ratio();
            table.add(
                    contest.baseline().label(),
                    contest.baseline().figure(),
                    contest.other().figure(),
                    ratio == null ? "" : Text.figure(ratio.value()),
                    ratio == null || ratio.low() == null || ratio.high() == null
                            ? ""
                            : Text.figure(ratio.low()) + " to " + Text.figure(ratio.high()),
                    contest.baseline().caseName().equals(contest.other().caseName())
                                    || contest.baseline().speed() == null
                                    || contest.other().speed() == null
                            ? ""
                            : contest.baseline().caseName() + " against "
                                    + contest.other().caseName());
        }
        table.add("Memory", memory(comparison.baseline()), memory(comparison.run()), "", "", "");
        return new Page.Section(
                comparison.run().name() + " or " + comparison.baseline().name(),
                sentence(comparison.run(), true) + " " + sentence(comparison.baseline(), false)
                        + " A win needs its whole interval past " + Text.significant(100 * threshold, 3) + "%.",
                table);
    }

    private static String memory(RunSummary run) {
        return Sizes.rounded(requireNonNull(run.info()).device().limits().globalMemory());
    }
}
