package clgauge.harness;

import static java.util.stream.Collectors.groupingBy;

import clgauge.analysis.Estimate;
import clgauge.results.Result;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.HdrHistogram.Histogram;

/** What is known of one case so far, and its rows. One bad fork takes away the figures of all the others. */
final class CaseRecord {
    private record Percentile(String metric, double rank, long leastOperations) {}

    /** At least ten operations lie beyond each percentile. */
    private static final List<Percentile> PERCENTILES =
            List.of(new Percentile("p50", 50, 20), new Percentile("p99", 99, 1000), new Percentile("max", 100, 20));

    private final PlannedCase planned;
    private final List<ForkResult> forks = new ArrayList<>();
    private final List<Result> samples = new ArrayList<>();
    private List<Result> results = List.of();
    private boolean ended;

    CaseRecord(PlannedCase planned) {
        this.planned = planned;
    }

    PlannedCase planned() {
        return planned;
    }

    List<ForkResult> forks() {
        return forks;
    }

    List<Result> results() {
        return results;
    }

    List<Result> samples() {
        return samples;
    }

    /** Whether it was skipped or has failed, and so gets no more forks. */
    boolean hasEnded() {
        return ended;
    }

    void add(ForkResult fork) {
        forks.add(fork);
        samples.addAll(rows(List.of(fork)));
        results = rows(forks);
    }

    void end(Result.Status status, String why, String repeat) {
        ended = true;
        forks.clear();
        results = List.of(new Result(planned.series(), status, Result.TIME, null, "us", null, null, why, 0, repeat));
        samples.clear();
        samples.addAll(results);
    }

    private List<Result> rows(List<ForkResult> over) {
        ForkNotes notes = over.get(0).notes();
        List<Result> rows = new ArrayList<>();
        String remarks = String.join("; ", notes.remarks);
        Estimate time =
                Estimate.of(over.stream().mapToDouble(ForkResult::microseconds).toArray());
        rows.add(row(Result.TIME, time, "us", remarks));
        if (!notes.rateUnit.isEmpty()) {
            rows.add(row(
                    Result.THROUGHPUT,
                    time.dividing(planned.series().threads() * notes.workPerOperation * 1e6),
                    notes.rateUnit,
                    remarks));
        }
        over.stream()
                .flatMap(fork -> fork.notes().metrics.stream())
                .collect(groupingBy(ForkNotes.Metric::name, LinkedHashMap::new, Collectors.toList()))
                .forEach((name, values) -> rows.add(row(
                        name,
                        Estimate.of(values.stream()
                                .mapToDouble(ForkNotes.Metric::value)
                                .toArray()),
                        values.get(0).unit(),
                        "")));
        for (String prefix : notes.distributions.keySet()) {
            Histogram merged = ForkNotes.newHistogram();
            over.stream()
                    .map(fork -> fork.notes().distributions.get(prefix))
                    .filter(Objects::nonNull)
                    .forEach(merged::add);
            for (Percentile percentile : PERCENTILES) {
                if (merged.getTotalCount() >= percentile.leastOperations()) {
                    Estimate value =
                            new Estimate((double) merged.getValueAtPercentile(percentile.rank()) / 1e3, null, null);
                    rows.add(row(
                            prefix + percentile.metric(), value, "us", "of " + merged.getTotalCount() + " operations"));
                }
            }
        }
        return rows;
    }

    private Result row(String metric, Estimate estimate, String unit, String detail) {
        return new Result(
                planned.series(),
                Result.Status.OK,
                metric,
                estimate.value(),
                unit,
                estimate.low(),
                estimate.high(),
                detail,
                forks.size(),
                "");
    }
}
