package clgauge.analysis.compare;

import clgauge.model.Check;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sets one run of correctness tests against a baseline, test by test. */
public record CheckComparison(String name, List<Row> rows, boolean baselineCutShort) {
    /** A side is null if it has no such test. */
    public record Row(
            String test, @Nullable Check before, @Nullable Check after) {
        private static boolean fails(@Nullable Check check) {
            return check != null && check.status().isFinding();
        }

        private static boolean ran(@Nullable Check check) {
            return check != null && check.status() != Check.Status.SKIP;
        }

        public Comparison.Verdict verdict() {
            if (fails(after) && !fails(before)) {
                return Comparison.Verdict.WORSE;
            } else if (ran(before) && !ran(after)) {
                return Comparison.Verdict.MISSING;
            }
            return ran(after) && !fails(after) && (fails(before) || !ran(before))
                    ? Comparison.Verdict.BETTER
                    : Comparison.Verdict.SAME;
        }

        /** Losing a test that failed anyway hides nothing. */
        public Comparison.Gate gate() {
            return verdict() == Comparison.Verdict.WORSE || (verdict() == Comparison.Verdict.MISSING && !fails(before))
                    ? Comparison.Gate.FAILS
                    : Comparison.Gate.PASSES;
        }
    }

    public static CheckComparison of(String name, List<Check> baseline, List<Check> run, boolean baselineCutShort) {
        Map<String, Check> before = byName(baseline);
        Map<String, Check> after = byName(run);
        return new CheckComparison(
                name,
                Stream.concat(before.keySet().stream(), after.keySet().stream())
                        .distinct()
                        .map(test -> new Row(test, before.get(test), after.get(test)))
                        .toList(),
                baselineCutShort);
    }

    /** Tests of one file may share a name, and are then told apart by their order. */
    private static Map<String, Check> byName(List<Check> checks) {
        Map<String, Integer> seen = new HashMap<>();
        Map<String, Check> named = new LinkedHashMap<>();
        for (Check check : checks) {
            String name = check.file() + (check.isFile() ? "" : ": " + check.test());
            int count = seen.merge(name, 1, Integer::sum);
            named.put(count == 1 ? name : name + " #" + count, check);
        }
        return named;
    }

    /** Runs that have no test in common say nothing of the driver, whatever else they show. */
    public Comparison.Gate gate() {
        if (rows.stream().noneMatch(row -> row.before() != null && row.after() != null)) {
            return Comparison.Gate.UNSETTLED;
        } else if (rows.stream().anyMatch(row -> row.gate() == Comparison.Gate.FAILS)) {
            return Comparison.Gate.FAILS;
        }
        return baselineCutShort || rows.stream().noneMatch(row -> Row.ran(row.after()))
                ? Comparison.Gate.UNSETTLED
                : Comparison.Gate.PASSES;
    }
}
