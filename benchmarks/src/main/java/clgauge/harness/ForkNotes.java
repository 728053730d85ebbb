package clgauge.harness;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.HdrHistogram.Histogram;

/** What one thread of a fork knows beyond JMH's score. It travels in a file, written only once all is verified. */
public final class ForkNotes implements Serializable {
    record Metric(String name, double value, String unit) implements Serializable {}

    /** Nanoseconds of single operations. */
    final Histogram operations = newHistogram();

    /** By the prefix of their percentiles' names. */
    final Map<String, Histogram> distributions = new TreeMap<>(Map.of("", operations));

    final List<Metric> metrics = new ArrayList<>();
    final Set<String> remarks = new LinkedHashSet<>();
    /** In 10^9 of the rate's unit. */
    double workPerOperation;

    String rateUnit = "";

    static Histogram newHistogram() {
        return new Histogram(TimeUnit.DAYS.toNanos(1), 3);
    }

    /** The harness derives the throughput from this. */
    public void bytesPerOperation(long bytes) {
        workPerOperation((double) bytes, "GB/s");
    }

    /** For a rate whose {@code unit} counts 10^9 of {@code work} a second. */
    public void workPerOperation(double work, String unit) {
        workPerOperation = work / 1e9;
        rateUnit = unit;
    }

    /** A second set of single durations, in nanoseconds. Its mean and its percentiles become metrics. */
    public void distribution(String name, long[] nanoseconds) {
        Histogram histogram = newHistogram();
        LongStream.of(nanoseconds).forEach(histogram::recordValue);
        distributions.put(name + "_", histogram);
        metric(name, LongStream.of(nanoseconds).average().orElseThrow() / 1e3, "us");
    }

    public void metric(String name, double value, String unit) {
        metrics.add(new Metric(name, value, unit));
    }

    public void remark(String remark) {
        remarks.add(remark);
    }
}
