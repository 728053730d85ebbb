package clgauge.harness.worker;

import clgauge.model.Bound;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;

/** Does nothing, so that running it readies JMH and the harness's hooks and leaves the driver untouched. It is in no suite. */
@BenchmarkMode(Mode.AverageTime)
public class IdleBenchmark extends Gauge {
    @Override
    protected void open() {}

    @Override
    protected Bound bound() {
        return Bound.HOST_PROCESSOR;
    }

    @Benchmark
    public void idle() {}
}
