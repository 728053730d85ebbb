package clgauge.harness.worker;

import clgauge.process.Serialization;
import java.io.Serializable;
import org.openjdk.jmh.results.BenchmarkResult;

/**
 * Holds JMH's own result of a trial. It stays packed in the parent, where loading JMH's classes would make Java 25
 * warn.
 */
public final class PackedJmhResult implements Serializable {
    private final byte[] bytes;

    PackedJmhResult(BenchmarkResult result) {
        bytes = Serialization.bytes(result);
    }

    BenchmarkResult unpack() {
        return (BenchmarkResult) Serialization.object(bytes);
    }
}
