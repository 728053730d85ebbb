package clgauge.harness.worker;

import static java.util.stream.Collectors.groupingBy;

import clgauge.model.Bound;
import clgauge.model.Contention;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Holds the verified figures of one case in one process.
 *
 * @param microseconds is the mean time of one operation, as one thread sees it
 * @param rate is null for a case that has only a time
 * @param remarks holds what the benchmark has to say of its figures
 */
public record Sample(
        double microseconds,
        @Nullable Rate rate,
        List<Metric> metrics,
        String remarks,
        String workload,
        Bound bound,
        Contention contention,
        PackedJmhResult jmhResult)
        implements Serializable {

    /** Holds what all threads together do in one operation's time, such as the gigabytes for a {@code unit} of GB/s. If it is {@code serial}, the work is millions of steps that each wait for the one before. */
    public record Rate(double work, String unit, boolean serial) implements Serializable {
        /** Divided by a time in microseconds, this gives the rate. */
        public double timesMicroseconds() {
            return work * 1e6;
        }
    }

    public record Metric(String name, double value, String unit) implements Serializable {}

    /** Returns the time for one unit of work, which compares even where two devices were given different amounts. */
    public double cost() {
        return rate == null ? microseconds : microseconds / rate.work();
    }

    /** Joins the turns that one process took at one case. */
    static Sample joined(List<Sample> turns) {
        Sample first = turns.getFirst();
        List<Metric> metrics = turns.stream()
                .flatMap(turn -> turn.metrics.stream())
                .collect(groupingBy(Metric::name, LinkedHashMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(same -> new Metric(
                        same.getFirst().name(),
                        same.stream().mapToDouble(Metric::value).average().orElseThrow(),
                        same.getFirst().unit()))
                .toList();
        return new Sample(
                turns.stream().mapToDouble(Sample::microseconds).average().orElseThrow(),
                first.rate,
                metrics,
                first.remarks,
                first.workload,
                first.bound,
                first.contention,
                new PackedJmhResult(turns.stream().map(Sample::jmhResult).toList()));
    }
}
