package clgauge.harness;

import static java.util.stream.Collectors.groupingBy;

import clgauge.analysis.interval.Estimate;
import clgauge.harness.worker.Outcome;
import clgauge.harness.worker.Sample;
import clgauge.harness.worker.TrialNotes;
import clgauge.model.Figure;
import clgauge.model.Quality;
import clgauge.model.Series;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.HdrHistogram.Histogram;
import org.apache.commons.math3.stat.StatUtils;

/** Holds one case's samples in the order of their taking, and gives the rows that they make together. */
final class SampleSet {
    private record Percentile(String metric, double rank, long leastOperations) {}

    /** These counts put at least ten operations beyond p50 and p99, and the maximum needs as many as p50. */
    private static final List<Percentile> PERCENTILES =
            List.of(new Percentile("p50", 50, 20), new Percentile("p99", 99, 1000), new Percentile("max", 100, 20));

    private final Series series;
    private final List<Sample> samples = new ArrayList<>();
    private final List<Figure> sampleRows = new ArrayList<>();
    private final StringBuilder latencyLog = new StringBuilder();
    // A histogram can take 200 kB, so only the sum of them is kept.
    private final Map<String, Histogram> merged = new TreeMap<>();

    SampleSet(Series series) {
        this.series = series;
    }

    void add(Outcome.Figures figures, String latencyLine, boolean disturbed) {
        samples.add(figures.sample());
        Quality quality = new Quality(figures.sample().bound(), 0, disturbed, false);
        sampleRows.addAll(rows(List.of(figures.sample()), figures.distributions(), Double.POSITIVE_INFINITY, quality));
        latencyLog.append(latencyLine);
        figures.distributions()
                .forEach((prefix, histogram) -> merged.computeIfAbsent(prefix, _ -> TrialNotes.newHistogram())
                        .add(histogram));
    }

    List<Sample> samples() {
        return samples;
    }

    double[] times() {
        return times(samples);
    }

    private static double[] times(List<Sample> over) {
        return over.stream().mapToDouble(Sample::microseconds).toArray();
    }

    /** Returns the rows of {@code samples.csv}. */
    List<Figure> sampleRows() {
        return sampleRows;
    }

    String latencyLog() {
        return latencyLog.toString();
    }

    /** Returns the rows of {@code results.csv}, with this interval for the time and the rate. */
    List<Figure> rows(double halfWidth, Quality quality) {
        return rows(samples, merged, halfWidth, quality);
    }

    private List<Figure> rows(
            List<Sample> over, Map<String, Histogram> distributions, double halfWidth, Quality quality) {
        Sample first = over.getFirst();
        Estimate time = Estimate.around(StatUtils.mean(times(over)), halfWidth);
        List<Figure> rows = new ArrayList<>();
        rows.add(row(Figure.TIME, time, "us", first.remarks(), samples.size(), quality));
        if (first.rate() != null) {
            rows.add(row(
                    Figure.THROUGHPUT,
                    time.dividing(first.rate().timesMicroseconds()),
                    first.rate().unit(),
                    first.remarks(),
                    samples.size(),
                    quality));
            if (first.rate().serial()) {
                double nanoseconds =
                        time.value() * series.threads() / first.rate().work() / 1e3;
                rows.add(row(
                        Figure.LATENCY,
                        Estimate.around(nanoseconds, halfWidth),
                        "ns",
                        first.remarks(),
                        samples.size(),
                        quality));
            }
        }
        over.stream()
                .flatMap(sample -> sample.metrics().stream())
                .collect(groupingBy(Sample.Metric::name, LinkedHashMap::new, Collectors.toList()))
                .forEach((name, values) -> rows.add(row(
                        name,
                        Estimate.of(values.stream()
                                .mapToDouble(Sample.Metric::value)
                                .toArray()),
                        values.getFirst().unit(),
                        "",
                        // Some metrics come from only some of the samples.
                        samples.size() - over.size() + values.size(),
                        quality)));
        distributions.forEach((prefix, histogram) -> {
            for (Percentile percentile : PERCENTILES) {
                if (histogram.getTotalCount() >= percentile.leastOperations()) {
                    rows.add(row(
                            prefix + percentile.metric(),
                            new Estimate((double) histogram.getValueAtPercentile(percentile.rank()) / 1e3, null, null),
                            "us",
                            "of " + histogram.getTotalCount() + " operations",
                            samples.size(),
                            quality));
                }
            }
        });
        return rows;
    }

    private Figure row(String metric, Estimate estimate, String unit, String detail, int forks, Quality quality) {
        return new Figure(
                series,
                Figure.Status.OK,
                metric,
                estimate.value(),
                unit,
                estimate.low(),
                estimate.high(),
                detail,
                samples.getFirst().workload(),
                forks,
                "",
                quality);
    }
}
