package clgauge.harness.worker;

import clgauge.model.Bound;
import clgauge.model.Contention;
import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The verified figures of one case in one process.
 *
 * @param microseconds the mean time of one operation, as one thread sees it
 * @param remarks what the benchmark has to say of its figures
 * @param rate null for a case that has only a time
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

    /** What all threads together do in one operation's time, in 10^9 of what {@code unit} counts each second. */
    public record Rate(double work, String unit) implements Serializable {
        /** Divided by a time in microseconds, this gives the rate. */
        public double timesMicroseconds() {
            return work * 1e6;
        }
    }

    public record Metric(String name, double value, String unit) implements Serializable {}
}
