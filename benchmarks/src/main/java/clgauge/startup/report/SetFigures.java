package clgauge.startup.report;

import static java.util.Objects.requireNonNull;

import clgauge.model.Figure;
import clgauge.model.Run;
import clgauge.model.Series;
import clgauge.report.page.Quantities;
import clgauge.startup.records.SetSeries;
import clgauge.startup.records.Start;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Looks up a set's figures. A time that is not known is NaN. */
final class SetFigures {
    /** Holds one case's rows of {@code results.csv}, by metric. */
    record Rows(Map<String, Figure> metrics) {
        Figure main() {
            return requireNonNull(metrics.get(Figure.TIME));
        }

        boolean isOk() {
            return main().status() == Figure.Status.OK;
        }

        double of(String metric) {
            Figure figure = metrics.get(metric);
            return figure == null || figure.value() == null ? Double.NaN : figure.number();
        }

        double time() {
            return of(Figure.TIME);
        }

        String program() {
            return SetSeries.programOf(main().series()).orElseThrow();
        }
    }

    final SetSeries names;
    private final Map<Series, Rows> cases = new LinkedHashMap<>();

    SetFigures(Run run, List<Figure> figures) {
        names = SetSeries.of(run);
        figures.forEach(figure -> cases.computeIfAbsent(figure.series(), _ -> new Rows(new HashMap<>()))
                .metrics()
                .put(figure.metric(), figure));
        cases.values().removeIf(rows -> !rows.metrics().containsKey(Figure.TIME));
    }

    Optional<Rows> total(Start start) {
        return Optional.ofNullable(cases.get(names.total(start)));
    }

    double of(Start start, String metric) {
        return total(start).map(rows -> rows.of(metric)).orElse(Double.NaN);
    }

    double time(Start start) {
        return of(start, Figure.TIME);
    }

    /** Returns a start's time for people, marked if it is partly an estimate. */
    String shown(Start start) {
        return (of(start, SetSeries.ESTIMATED) > 0 ? "about " : "") + Quantities.of(time(start), "us");
    }

    /** Returns the programs that were measured, the costliest first. */
    List<Rows> ranked() {
        return cases.values().stream()
                .filter(rows ->
                        rows.isOk() && SetSeries.programOf(rows.main().series()).isPresent())
                .sorted(Comparator.comparingDouble(rows -> -rows.time()))
                .toList();
    }

    /** Returns the cases without a figure, the failures first. */
    List<Figure> unmeasured() {
        return cases.values().stream()
                .filter(rows -> !rows.isOk())
                .map(Rows::main)
                .sorted(Comparator.comparing(figure -> !figure.status().isFinding()))
                .toList();
    }

    String subject(Series series) {
        return SetSeries.programOf(series)
                .orElseGet(() -> Stream.of(Start.values())
                        .filter(start -> names.total(start).equals(series))
                        .findFirst()
                        .map(Start::label)
                        .orElse(series.label()));
    }
}
