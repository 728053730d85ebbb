package clgauge.harness;

import static java.util.Objects.requireNonNull;

import clgauge.analysis.compare.Comparison;
import clgauge.analysis.compare.PairedCase;
import clgauge.model.Series;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Collects each case's pairs until it is decided. A verdict is final, although a case may be measured on for another's sake. */
public final class PairLedger {
    private final Map<Series, List<Double>> slowdowns = new LinkedHashMap<>();
    private final double threshold;

    public PairLedger(List<Series> cases, double threshold) {
        this.threshold = threshold;
        cases.forEach(series -> slowdowns.put(series, new ArrayList<>()));
    }

    /** {@code slowdown} is the logarithm of B's time over A's. */
    public void add(Series series, double slowdown) {
        if (isUndecided(series)) {
            requireNonNull(slowdowns.get(series)).add(slowdown);
        }
    }

    public boolean isUndecided(Series series) {
        return paired(series).verdict(threshold) == Comparison.Verdict.UNCLEAR;
    }

    private PairedCase paired(Series series) {
        return new PairedCase(requireNonNull(slowdowns.get(series)), slowdowns.size());
    }

    public Map<Series, PairedCase> pairs() {
        Map<Series, PairedCase> pairs = new LinkedHashMap<>();
        slowdowns.keySet().forEach(series -> pairs.put(series, paired(series)));
        return pairs;
    }
}
