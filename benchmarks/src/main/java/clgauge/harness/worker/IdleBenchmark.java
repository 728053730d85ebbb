package clgauge.harness.worker;

import clgauge.model.Bound;
import org.openjdk.jmh.annotations.Benchmark;

/** Does nothing, so that running it readies JMH and the harness's hooks and leaves the driver untouched. It is in no suite. */
public class IdleBenchmark extends VerifiedBenchmark {
    @Override
    protected void open() {}

    @Override
    protected Bound bound() {
        return Bound.HOST_PROCESSOR;
    }

    @Benchmark
    public void idle() {}
}
