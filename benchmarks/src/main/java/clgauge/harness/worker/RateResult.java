package clgauge.harness.worker;

import clgauge.model.Figure;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.Aggregator;
import org.openjdk.jmh.results.Result;
import org.openjdk.jmh.results.ResultRole;
import org.openjdk.jmh.util.ListStatistics;
import org.openjdk.jmh.util.Statistics;

/**
 * Puts a throughput into JMH's files. Its score is the rate at the mean time, as in {@code results.csv}; JMH's own
 * results would give the mean of the rates, which is higher.
 */
final class RateResult extends Result<RateResult> {
    RateResult(double rate, String unit) {
        this(of(rate), unit);
    }

    private RateResult(Statistics rates, String unit) {
        super(ResultRole.SECONDARY, Figure.THROUGHPUT, rates, unit, AggregationPolicy.AVG);
    }

    @Override
    public double getScore() {
        double[] inverses = {0};
        statistics.getRawData().forEachRemaining(rate -> inverses[0] += rate.getValue() / rate.getKey());
        return (double) statistics.getN() / inverses[0];
    }

    @Override
    public double[] getScoreConfidence() {
        return new double[] {getScore() - getScoreError(), getScore() + getScoreError()};
    }

    @Override
    protected Aggregator<RateResult> getThreadAggregator() {
        return getIterationAggregator();
    }

    @Override
    protected Aggregator<RateResult> getIterationAggregator() {
        return results -> new RateResult(
                new ListStatistics(
                        results.stream().mapToDouble(RateResult::getScore).toArray()),
                unit);
    }
}
