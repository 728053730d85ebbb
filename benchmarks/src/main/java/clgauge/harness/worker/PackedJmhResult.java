package clgauge.harness.worker;

import clgauge.process.Serialization;
import java.io.Serializable;
import java.util.List;
import org.openjdk.jmh.results.BenchmarkResult;

/**
 * Holds JMH's own result of a trial. It stays packed in the parent, where loading JMH's classes would make Java 25
 * warn.
 */
public final class PackedJmhResult implements Serializable {
    /** A sample that JMH did not take has this. */
    public static final PackedJmhResult NONE = new PackedJmhResult(List.of());

    private final List<byte[]> trials;

    PackedJmhResult(BenchmarkResult result) {
        trials = List.of(Serialization.bytes(result));
    }

    /** Joins several trials in one process, which then read as the iterations of one fork. */
    PackedJmhResult(List<PackedJmhResult> parts) {
        trials = parts.stream().flatMap(part -> part.trials.stream()).toList();
    }

    BenchmarkResult unpack() {
        List<BenchmarkResult> all = trials.stream()
                .map(bytes -> (BenchmarkResult) Serialization.object(bytes))
                .toList();
        return all.size() == 1
                ? all.getFirst()
                : new BenchmarkResult(
                        all.getFirst().getParams(),
                        all.stream()
                                .flatMap(trial -> trial.getIterationResults().stream())
                                .toList());
    }
}
