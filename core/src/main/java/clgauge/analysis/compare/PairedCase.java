package clgauge.analysis.compare;

import clgauge.analysis.interval.ConfidenceSequence;
import clgauge.common.Text;
import clgauge.model.Units;
import java.util.List;

/**
 * Judges one case from pairs of processes that took turns.
 *
 * @param slowdowns holds, for each pair, the logarithm of side B's time over side A's for the same work
 * @param cases counts the cases that are judged together, since each is another occasion for a false alarm
 */
public record PairedCase(List<Double> slowdowns, int cases) {
    private static final double ERROR = 0.05;

    public ConfidenceSequence interval() {
        return interval(ERROR);
    }

    private ConfidenceSequence interval(double error) {
        return ConfidenceSequence.of(
                slowdowns.stream().mapToDouble(Double::doubleValue).toArray(), error);
    }

    public Comparison.Verdict verdict(double threshold) {
        ConfidenceSequence strict = interval(ERROR / cases);
        if (Math.abs(strict.mean()) > Math.max(strict.radius(), Math.log1p(threshold))) {
            return strict.mean() > 0 ? Comparison.Verdict.WORSE : Comparison.Verdict.BETTER;
        }
        return Math.abs(strict.mean()) + interval().radius() <= Math.log1p(threshold)
                ? Comparison.Verdict.SAME
                : Comparison.Verdict.UNCLEAR;
    }

    /** Replaces the ratio, the interval and the verdict that {@code unpaired} got from the two runs alone. */
    Comparison.Row judge(Comparison.Row unpaired, Criteria criteria) {
        ConfidenceSequence slowdown = interval();
        Comparison.Verdict verdict = verdict(criteria.threshold());
        double sign = Units.lowerIsBetter(unpaired.unit()) ? 1 : -1;
        double radius = Double.isInfinite(slowdown.radius()) ? Double.NaN : slowdown.radius();
        return new Comparison.Row(
                unpaired.series(),
                unpaired.baseline(),
                unpaired.value(),
                unpaired.unit(),
                slowdowns.isEmpty() ? unpaired.ratio() : Math.exp(sign * slowdown.mean()),
                Math.exp(sign * slowdown.mean() - radius),
                Math.exp(sign * slowdown.mean() + radius),
                verdict,
                verdict == Comparison.Verdict.WORSE
                        ? Comparison.Gate.FAILS
                        : slowdown.high() <= Math.log1p(criteria.tolerance())
                                ? Comparison.Gate.PASSES
                                : Comparison.Gate.UNSETTLED,
                note(verdict, criteria));
    }

    private String note(Comparison.Verdict verdict, Criteria criteria) {
        String pairs = Text.count(slowdowns.size(), "pair");
        if (verdict != Comparison.Verdict.UNCLEAR) {
            return "decided by " + pairs;
        }
        boolean aloneWouldDecide = new PairedCase(slowdowns, 1).verdict(criteria.threshold()) != verdict;
        return "the time ran out after " + pairs
                + (Double.isInfinite(interval().radius())
                        ? ", too few for an interval"
                        : aloneWouldDecide ? "; among " + cases + " cases this could be chance" : "");
    }
}
