package clgauge.store;

import static java.util.Objects.requireNonNullElseGet;

import clgauge.common.Sizes;
import clgauge.model.Declaration;
import clgauge.model.Family;
import clgauge.model.Figure;
import clgauge.model.MainMetric;
import clgauge.model.Role;
import clgauge.model.Series;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Looks up what the benchmark behind a series declared. */
public final class Declarations {
    /** Below this size a transfer's time is mostly its fixed cost, which a rate would hide. */
    private static final long LEAST_SIZE_FOR_RATE = Sizes.MIB;

    private final Map<String, Declaration> byBenchmark = new HashMap<>();

    public Declarations(List<Declaration> declarations) {
        declarations.forEach(declaration -> byBenchmark.put(declaration.benchmark(), declaration));
    }

    /** A benchmark that declared nothing still has its figures shown, but gets no chart and no scorecard row. */
    public Declaration of(Series series) {
        return requireNonNullElseGet(
                byBenchmark.get(series.benchmark()),
                () -> new Declaration(
                        series.benchmark(),
                        Family.DEVICE,
                        MainMetric.THROUGHPUT,
                        Map.of(),
                        List.of(),
                        List.of(),
                        List.of()));
    }

    /** Returns the case's size in bytes, or 0 if it has none. */
    public long size(Series series) {
        String size = of(series).value(Role.SIZE, series);
        return size.isEmpty() ? 0 : Sizes.parse(size);
    }

    boolean isJudgedByRate(Series series) {
        long size = size(series);
        // A transfer's time says as much as its rate. A kernel's is that of a batch, whose length each run tunes.
        return of(series).metric() != MainMetric.TIME
                && (of(series).family() == Family.DEVICE || size == 0 || size >= LEAST_SIZE_FOR_RATE);
    }

    /** Names the one metric that stands for a case. */
    public String headline(Series series) {
        return isJudgedByRate(series) ? of(series).metric().metric() : Figure.TIME;
    }
}
