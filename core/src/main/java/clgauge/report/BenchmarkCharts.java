package clgauge.report;

import clgauge.common.Sizes;
import clgauge.results.Result;
import clgauge.results.Series;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The charts of a benchmark run. Each takes the cases that are {@code ok}. */
final class BenchmarkCharts {
    private static final List<String> PERCENTILES = List.of("p50", "p99", "max");
    private static final int MOST_LATENCY_ROWS = 12;

    private BenchmarkCharts() {}

    static List<Chart> throughput(String family, List<MeasuredCase> cases) {
        Map<String, List<Chart.Point>> curves = curves(cases);
        // A single point is no curve.
        return curves.values().stream().mapToInt(List::size).sum() < 2
                ? List.of()
                : List.of(new SizeChart(family + " throughput", family + ": throughput against size", curves));
    }

    /** One curve for each method and memory kind. */
    private static Map<String, List<Chart.Point>> curves(List<MeasuredCase> cases) {
        Map<String, List<Chart.Point>> curves = new LinkedHashMap<>();
        for (MeasuredCase measured : cases) {
            Result throughput = measured.get(Result.THROUGHPUT);
            if (throughput != null && measured.size() > 0) {
                String name = measured.series()
                        .without("size")
                        .label()
                        .substring(measured.series().family().length() + 1);
                curves.computeIfAbsent(name, unseen -> new ArrayList<>())
                        .add(Chart.Point.of((double) measured.size(), throughput, 1));
            }
        }
        return curves;
    }

    /** Cold build, warm build and load, side by side for each program. */
    static List<Chart> startUp(List<MeasuredCase> cases) {
        RowChart built = new RowChart("build and load", "Time to a built program", "time (ms, logarithmic)");
        RowChart launched = new RowChart("first result", "Time to the first result", "time (ms, logarithmic)");
        for (String origin : List.of("ProgramBuild", "BinaryLoad", "CachedBuild")) {
            for (MeasuredCase measured : cases) {
                Series series = measured.series();
                if (series.family().equals(origin) && !series.benchmark().endsWith(".extract")) {
                    String program = series.without("driverCache").variant().replace("kernel=", "");
                    boolean cached = origin.equals("CachedBuild");
                    String kind = series.param("driverCache")
                            + (cached
                                    ? ", cache " + series.benchmark().substring(origin.length() + 1)
                                    : origin.equals("ProgramBuild") ? " build" : " load");
                    (cached || series.benchmark().endsWith(".firstResult") ? launched : built)
                            .add(program, kind, Chart.Point.of(0, measured.main(), 1e-3));
                }
            }
        }
        return Stream.of(built, launched)
                .flatMap(chart -> chart.ifAny().stream())
                .toList();
    }

    static List<Chart> latency(List<MeasuredCase> cases) {
        RowChart chart = new RowChart("latency", "Latency of single operations", "time (us, logarithmic)");
        cases.stream()
                .filter(measured -> measured.get("p99") != null
                        && !measured.series().params().containsKey("kernel"))
                // Small transfers first: theirs is the latency that matters.
                .sorted(Comparator.comparingLong(
                        measured -> measured.series().params().containsKey("type") ? 64 * Sizes.KIB : measured.size()))
                .limit(MOST_LATENCY_ROWS)
                .forEach(measured -> PERCENTILES.forEach(percentile -> {
                    Result result = measured.get(percentile);
                    if (result != null) {
                        chart.add(measured.series().label(), percentile, Chart.Point.of(0, result, 1));
                    }
                }));
        return chart.ifAny();
    }
}
