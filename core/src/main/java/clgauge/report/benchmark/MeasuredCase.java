package clgauge.report.benchmark;

import clgauge.model.Declaration;
import clgauge.model.Family;
import clgauge.model.Figure;
import clgauge.model.Role;
import clgauge.model.Run;
import clgauge.model.Series;
import clgauge.store.Declarations;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Holds one case's rows of {@code results.csv}, by metric. {@code size} is in bytes, and 0 for a case without one. */
record MeasuredCase(Series series, Declaration declaration, long size, Map<String, Figure> metrics) {
    static List<MeasuredCase> of(Run run, List<Figure> figures) {
        Declarations declared = new Declarations(run.benchmarks());
        Map<Series, MeasuredCase> cases = new LinkedHashMap<>();
        for (Figure row : figures) {
            cases.computeIfAbsent(
                            row.series(),
                            series -> new MeasuredCase(
                                    series, declared.of(series), declared.size(series), new LinkedHashMap<>()))
                    .metrics()
                    .put(row.metric(), row);
        }
        return List.copyOf(cases.values());
    }

    /** Returns the row of the time, which also carries the case's status. */
    Figure main() {
        return metrics.getOrDefault(Figure.TIME, metrics.values().iterator().next());
    }

    boolean isOk() {
        return main().status() == Figure.Status.OK;
    }

    @Nullable
    Figure get(String metric) {
        return metrics.get(metric);
    }

    String value(Role role) {
        return declaration.value(role, series);
    }

    /** Describes the case less {@code known} parameters. The values of {@code bare} ones speak for themselves. */
    String variantWithout(Set<String> known, Set<String> bare) {
        Series rest = series.without(known);
        StringJoiner words = new StringJoiner(" ");
        rest.params().forEach((name, value) -> words.add(bare.contains(name) ? value : name + "=" + value));
        // A start is always a single shot, so its mode tells nothing apart.
        return words.add(
                        declaration.family() == Family.STARTUP
                                ? ""
                                : rest.without(rest.params().keySet()).variant())
                .toString()
                .strip();
    }
}
