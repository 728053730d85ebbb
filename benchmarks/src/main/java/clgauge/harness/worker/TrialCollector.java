package clgauge.harness.worker;

import clgauge.model.Figure;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.HdrHistogram.Histogram;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.results.AverageTimeResult;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.ResultRole;
import org.openjdk.jmh.results.SingleShotResult;

/** Joins JMH's result of a trial with the notes that its threads left. */
final class TrialCollector {
    private final BenchmarkResult result;
    private final BenchmarkParams params;
    private final TrialNotes notes;

    TrialCollector(BenchmarkResult result, Mailbox mailbox) {
        this.result = result;
        this.params = result.getParams();
        notes = mailbox.notes(0);
        for (int thread = 1; thread < params.getThreads(); thread++) {
            notes.operations.histogram.add(mailbox.notes(thread).operations.histogram);
        }
    }

    Outcome outcome() {
        return new Outcome.Measured(
                figures(result, notes.operations),
                notes.firstPhase.iterations.isEmpty() ? null : figures(firstPhase(), notes.firstPhase));
    }

    /** Returns the result that JMH would have given, had the operation ended with its first phase. */
    private BenchmarkResult firstPhase() {
        List<IterationResult> iterations = new ArrayList<>();
        for (Stopwatch.Iteration timed : notes.firstPhase.iterations) {
            IterationResult iteration = new IterationResult(params, params.getMeasurement(), null);
            String label = result.getPrimaryResult().getLabel();
            long operations = timed.operations() * params.getOpsPerInvocation();
            iteration.addResult(
                    params.getMode() == Mode.SingleShotTime
                            ? new SingleShotResult(
                                    ResultRole.PRIMARY, label, timed.nanoseconds(), operations, params.getTimeUnit())
                            : new AverageTimeResult(
                                    ResultRole.PRIMARY,
                                    label,
                                    (double) operations,
                                    timed.nanoseconds(),
                                    params.getTimeUnit()));
            iterations.add(iteration);
        }
        return new BenchmarkResult(params, iterations);
    }

    private Outcome.Figures figures(BenchmarkResult timed, Stopwatch stopwatch) {
        List<Sample.Metric> metrics = new ArrayList<>(notes.metrics);
        if (notes.showsFirstOperation) {
            metrics.add(new Sample.Metric(Figure.FIRST_IN_PROCESS, (double) stopwatch.first / 1e3, "us"));
        }
        // These are what profilers found. JMH's percentiles are derivatives, and ours come from the histogram.
        timed.getSecondaryResults().forEach((label, secondary) -> {
            if (!secondary.getRole().isDerivative() && Double.isFinite(secondary.getScore())) {
                metrics.add(new Sample.Metric(label, secondary.getScore(), secondary.getScoreUnit()));
            }
        });
        Sample.Rate rate = notes.rateUnit.isEmpty()
                ? null
                : new Sample.Rate(params.getThreads() * notes.workPerOperation, notes.rateUnit, notes.serial);
        if (rate != null) {
            timed.getIterationResults()
                    .forEach(iteration -> iteration.addResult(
                            new RateResult(rate.timesMicroseconds() / microseconds(iteration), rate.unit())));
        }
        Map<String, Histogram> distributions = new TreeMap<>(notes.distributions);
        distributions.put("", stopwatch.histogram);
        return new Outcome.Figures(
                new Sample(
                        timed.getIterationResults().stream()
                                .mapToDouble(this::microseconds)
                                .average()
                                .orElseThrow(),
                        rate,
                        metrics,
                        String.join("; ", notes.remarks),
                        notes.workload,
                        notes.bound,
                        notes.contention,
                        new PackedJmhResult(timed)),
                distributions);
    }

    private double microseconds(IterationResult iteration) {
        double score = iteration.getPrimaryResult().getScore();
        double perScoredOperation = params.getMode() == Mode.Throughput ? params.getThreads() / score : score;
        return perScoredOperation
                * ((double) params.getTimeUnit().toNanos(1) / 1e3)
                * params.getOpsPerInvocation()
                / params.getMeasurement().getBatchSize();
    }
}
