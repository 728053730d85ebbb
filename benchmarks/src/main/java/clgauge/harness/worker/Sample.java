package clgauge.harness.worker;

import clgauge.model.Bound;
import clgauge.model.Contention;
import java.io.Serializable;
import java.util.List;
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

    /** Holds what all threads together do in one operation's time, such as the gigabytes for a {@code unit} of GB/s. */
    public record Rate(double work, String unit) implements Serializable {
        /** Divided by a time in microseconds, this gives the rate. */
        public double timesMicroseconds() {
            return work * 1e6;
        }
    }

    public record Metric(String name, double value, String unit) implements Serializable {}
}
