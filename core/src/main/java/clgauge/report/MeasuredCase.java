package clgauge.report;

import clgauge.common.Sizes;
import clgauge.results.Result;
import clgauge.results.Series;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One case's rows of {@code results.csv}, by metric. */
record MeasuredCase(Series series, Map<String, Result> metrics) {
    static List<MeasuredCase> of(List<Result> results) {
        Map<Series, MeasuredCase> cases = new LinkedHashMap<>();
        for (Result row : results) {
            cases.computeIfAbsent(row.series(), series -> new MeasuredCase(series, new LinkedHashMap<>()))
                    .metrics()
                    .put(row.metric(), row);
        }
        return List.copyOf(cases.values());
    }

    /** The row that carries the status: the time. */
    Result main() {
        return metrics.getOrDefault(Result.TIME, metrics.values().iterator().next());
    }

    boolean isOk() {
        return main().status() == Result.Status.OK;
    }

    @Nullable
    Result get(String metric) {
        return metrics.get(metric);
    }

    /** 0 for a case without a size. */
    long size() {
        return series.param("size").isEmpty() ? 0 : Sizes.parse(series.param("size"));
    }
}
