package clgauge.analysis.compare;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import clgauge.model.Observation;
import clgauge.model.Run;
import clgauge.model.RunSummary;
import clgauge.model.Series;
import clgauge.model.Units;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares one run with a baseline, case by case. */
public record Comparison(RunSummary baseline, RunSummary run, List<Row> rows) {
    public enum Verdict {
        WORSE,
        MISSING,
        BETTER,
        UNCLEAR,
        SAME
    }

    /** Says what a row means for {@code --gate}. */
    public enum Gate {
        PASSES,
        FAILS,
        /** The case is neither shown to be worse, nor shown to be within the tolerance. */
        UNSETTLED
    }

    /** Values are in the baseline's unit, and the ratio is the run's over the baseline's. What is unknown is NaN. */
    public record Row(
            Series series,
            double baseline,
            double value,
            String unit,
            double ratio,
            double low,
            double high,
            Verdict verdict,
            Gate gate,
            String detail) {

        /** Turns a ratio so that more is better. */
        public double asSpeed(double ratio) {
            return Units.lowerIsBetter(unit) ? 1 / ratio : ratio;
        }
    }

    /** This is the significance over all cases together, so noise alone rarely gets any called better or worse. */
    private static final double FAMILY_WISE_ERROR = 0.05;

    public static Comparison of(RunSummary baseline, RunSummary run, Criteria criteria) {
        Map<Series, Row> rows = new HashMap<>();
        List<CasePair> pairs = new ArrayList<>();
        List<Series> order = Stream.of(baseline, run)
                .flatMap(side -> side.observations().keySet().stream())
                .distinct()
                .toList();
        Map<String, List<Series>> spellings = order.stream().collect(groupingBy(Comparison::inLowerCase));
        for (Series series : order) {
            Observation before = baseline.observations().get(series);
            Observation after = run.observations().get(series);
            double value = before == null || after == null
                    ? Double.NaN
                    : after.value() * Units.factor(after.unit(), before.unit());
            if (before == null || after == null || !before.isOk() || Double.isNaN(value)) {
                rows.put(series, missing(series, before, after, requireNonNull(spellings.get(inLowerCase(series)))));
            } else {
                pairs.add(new CasePair(series, baseline, run, value));
            }
        }
        double significance = holmLevel(pairs);
        pairs.stream().map(pair -> pair.judge(criteria, significance)).forEach(row -> rows.put(row.series(), row));
        return new Comparison(
                baseline,
                run,
                order.stream().map(series -> requireNonNull(rows.get(series))).toList());
    }

    /** Returns the p-value below which a case is significant, allowing for the number of cases by Holm's method. */
    private static double holmLevel(List<CasePair> pairs) {
        double[] pValues = pairs.stream()
                .flatMapToDouble(pair -> pair.pValue().stream())
                .sorted()
                .toArray();
        int passed = 0;
        while (passed < pValues.length - 1 && pValues[passed] < FAMILY_WISE_ERROR / (pValues.length - passed)) {
            passed++;
        }
        return FAMILY_WISE_ERROR / Math.max(1, pValues.length - passed);
    }

    private static String inLowerCase(Series series) {
        return series.name().toLowerCase(Locale.ROOT);
    }

    /** Java's names differ by letter case, so {@code spellings} are not matched, but an edited header is the likely cause. */
    private static Row missing(
            Series series, @Nullable Observation before, @Nullable Observation after, List<Series> spellings) {
        boolean hadValue = before != null && before.isOk();
        boolean hasValue = after != null && after.isOk();
        boolean newlyFailing = after != null
                && after.status().isFinding()
                && (before == null || !before.status().isFinding());
        StringJoiner why = new StringJoiner("; ");
        if (!hadValue) {
            why.add("in the baseline: " + (before == null ? "not measured" : before.problem()));
        }
        if (!hasValue) {
            why.add("in this run: " + (after == null ? "not measured" : after.problem()));
        }
        if (before == null || after == null) {
            spellings.stream()
                    .filter(other -> !other.equals(series))
                    .findFirst()
                    .ifPresent(other -> why.add("only letter case tells it from '" + other.label() + "'"));
        }
        why.setEmptyValue("the units cannot be converted");
        Observation shown = hadValue || after == null ? requireNonNull(before) : after;
        return new Row(
                series,
                hadValue ? shown.value() : Double.NaN,
                hadValue ? Double.NaN : shown.value(),
                shown.unit(),
                Double.NaN,
                Double.NaN,
                Double.NaN,
                Verdict.MISSING,
                hadValue || newlyFailing ? Gate.FAILS : Gate.PASSES,
                why.toString());
    }

    /** Returns each family's geometric mean of its cases' speeds against the baseline, where above 1 is better. */
    public Map<String, Double> speedByFamily() {
        return rows.stream()
                .filter(row -> row.verdict() != Verdict.MISSING)
                .collect(groupingBy(
                        row -> row.series().benchmarkClass(),
                        LinkedHashMap::new,
                        Collectors.collectingAndThen(
                                Collectors.averagingDouble(row -> Math.log(row.asSpeed(row.ratio()))), Math::exp)));
    }

    /** A finding comes before a lack of evidence, and no gate passes without a single case judged or on half a baseline. */
    public Gate gate() {
        if (rows.stream().anyMatch(row -> row.gate() == Gate.FAILS)) {
            return Gate.FAILS;
        }
        return rows.stream().anyMatch(row -> row.gate() == Gate.UNSETTLED)
                        || baseline.wasCutShort()
                        || rows.stream().allMatch(row -> row.verdict() == Verdict.MISSING)
                ? Gate.UNSETTLED
                : Gate.PASSES;
    }

    /** Compares two runs that were measured together, by their pairs. */
    public static Comparison ofPairs(
            RunSummary baseline, RunSummary run, Map<Series, PairedCase> pairs, Criteria criteria) {
        return new Comparison(
                baseline,
                run,
                of(baseline, run, criteria).rows().stream()
                        // A program that only one side has was not lost by the other.
                        .filter(row -> baseline.observations().containsKey(row.series())
                                && run.observations().containsKey(row.series()))
                        .map(row -> row.verdict() == Verdict.MISSING
                                ? row
                                : requireNonNull(pairs.get(row.series())).judge(row, criteria))
                        .toList());
    }

    /** Returns whether both runs are sides of {@code versus}. */
    public boolean isOfPairs() {
        return baseline.method().equals(Run.PAIRS_METHOD) && run.method().equals(Run.PAIRS_METHOD);
    }

    /** Tells whether the runs are of two models of device, so that a difference is no regression. A driver update can rename one device. */
    public boolean isChoice() {
        return baseline.info() != null
                && run.info() != null
                && !baseline.deviceName().equals(run.deviceName())
                && !baseline.deviceIdentity().equals(run.deviceIdentity());
    }
}
