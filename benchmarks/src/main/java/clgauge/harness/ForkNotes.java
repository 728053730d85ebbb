package clgauge.harness;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.HdrHistogram.Histogram;

/** What one thread of a fork knows beyond JMH's score. It travels in a file, written only once all is verified. */
public final class ForkNotes implements Serializable {
    record Metric(String name, double value, String unit) implements Serializable {}

    /** Nanoseconds of single operations. */
    final Histogram operations = newHistogram();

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
        workPerOperation = (double) bytes / 1e9;
        rateUnit = "GB/s";
    }

    public void metric(String name, double value, String unit) {
        metrics.add(new Metric(name, value, unit));
    }

    public void remark(String remark) {
        remarks.add(remark);
    }
}
