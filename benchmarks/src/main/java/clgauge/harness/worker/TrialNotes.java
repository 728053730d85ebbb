package clgauge.harness.worker;

import clgauge.model.Bound;
import clgauge.model.Contention;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.LongStream;
import org.HdrHistogram.Histogram;

/** Holds what one thread of a trial knows beyond JMH's score. It is handed back only once all is verified. */
public final class TrialNotes implements Serializable {
    final Stopwatch operations = new Stopwatch();
    final Stopwatch firstPhase = new Stopwatch();
    /** This holds further single durations, by the prefix of their percentiles' names. */
    final Map<String, Histogram> distributions = new TreeMap<>();

    final List<Sample.Metric> metrics = new ArrayList<>();
    final Set<String> remarks = new LinkedHashSet<>();
    /** This counts in the unit of the rate, such as gigabytes for GB/s. */
    double workPerOperation;

    String rateUnit = "";
    boolean serial;
    String workload = "";
    Bound bound = Bound.HOST_PROCESSOR;
    Contention contention = Contention.NONE;
    boolean showsFirstOperation;

    public static Histogram newHistogram() {
        // It grows as needed: one that could hold any duration would take longer to send than to fill.
        return new Histogram(3);
    }

    /** The harness derives the throughput from this. */
    public void bytesPerOperation(long bytes) {
        workPerOperation((double) bytes, "GB/s");
    }

    /** Sets the work for a rate whose {@code unit} counts 10^9 of {@code work} a second. */
    public void workPerOperation(double work, String unit) {
        workPerOperation = work / 1e9;
        rateUnit = unit;
    }

    /** Says how many loads an operation makes one after another. The harness derives their latency. */
    public void serialLoadsPerOperation(long loads) {
        workPerOperation = (double) loads / 1e6;
        rateUnit = "Mloads/s";
        serial = true;
    }

    /** Adds a second set of single durations, in nanoseconds. Its mean and its percentiles become metrics. */
    public void distribution(String name, long[] nanoseconds) {
        Histogram histogram = newHistogram();
        LongStream.of(nanoseconds).forEach(histogram::recordValue);
        distributions.put(name + "_", histogram);
        metric(name, LongStream.of(nanoseconds).average().orElseThrow() / 1e3, "us");
    }

    public void metric(String name, double value, String unit) {
        metrics.add(new Sample.Metric(name, value, unit));
    }

    /** Names what the benchmark chose to measure with, which its parameters do not show. The first call counts. */
    public void workload(String chosen) {
        workload = workload.isEmpty() ? chosen : workload;
    }

    public void remark(String remark) {
        remarks.add(remark);
    }
}
