package clgauge.report.compare;

import static java.util.stream.Collectors.joining;

import clgauge.analysis.interval.Estimate;
import clgauge.common.Text;
import clgauge.report.benchmark.Scorecard;
import clgauge.report.page.Page;
import clgauge.report.page.Table;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Sets one device's scorecard against a baseline's, for someone who is choosing between them. */
record Contest(Contender baseline, Contender other, double threshold) {
    private record Lead(String figure, double times) {}

    private static final int MOST_NAMED = 3;

    /** Returns the other device's speed over the baseline's, or nothing if the two did not measure the same thing, or other work slowed one of them. */
    Optional<Estimate> ratio(String label) {
        return baseline.line(label).flatMap(first -> other.line(label).map(second -> ratio(first, second)));
    }

    /** Two runs' errors are independent, so the widths of their intervals add in quadrature. */
    private static @Nullable Estimate ratio(Scorecard.Line baseline, Scorecard.Line other) {
        Estimate first = baseline.speed();
        Estimate second = other.speed();
        return first == null
                        || second == null
                        || baseline.disturbed()
                        || other.disturbed()
                        || !baseline.caseName().equals(other.caseName())
                ? null
                : Estimate.around(second.value() / first.value(), Math.hypot(halfWidth(first), halfWidth(second)));
    }

    private static double halfWidth(Estimate estimate) {
        return estimate.low() == null || estimate.high() == null
                ? Double.POSITIVE_INFINITY
                : Math.log(estimate.high() / estimate.low()) / 2;
    }

    boolean isEmpty() {
        return baseline.card().stream()
                .noneMatch(line -> other.line(line.label()).isPresent());
    }

    private long shared() {
        return baseline.card().stream()
                .filter(line -> ratio(line.label()).isPresent())
                .count();
    }

    /** Lists the figures that one side wins beyond doubt, the largest lead first. */
    private List<Lead> wins(boolean ofOther) {
        return baseline.card().stream()
                .flatMap(line -> ratio(line.label())
                        .map(ratio -> ofOther ? ratio : ratio.dividing(1))
                        .filter(lead -> lead.low() != null && lead.low() > 1 + threshold)
                        .map(lead -> new Lead(line.label(), lead.value()))
                        .stream())
                .sorted(Comparator.comparingDouble(lead -> -lead.times()))
                .toList();
    }

    String sentence() {
        return clause(other, wins(true), " of " + shared()) + "; " + clause(baseline, wins(false), "") + ".";
    }

    private static String clause(Contender side, List<Lead> wins, String ofAll) {
        return side.name() + " wins " + (wins.isEmpty() ? "none" : wins.size()) + ofAll
                + (wins.isEmpty() ? "" : wins.size() > MOST_NAMED ? ", most clearly " : ": ")
                + wins.stream()
                        .limit(MOST_NAMED)
                        .map(win -> "'" + win.figure() + "' by " + Text.figure(win.times()) + " times")
                        .collect(joining(", "));
    }

    Page.Tile tile() {
        return new Page.Tile(
                other.name() + " against " + baseline.name(),
                "wins " + wins(true).size() + " of " + shared(),
                "and loses " + wins(false).size() + "\n" + other.device().name(),
                Table.Tone.PLAIN);
    }
}
