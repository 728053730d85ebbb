package clgauge.harness.worker;

import clgauge.model.Series;
import clgauge.opencl.DeviceInfo;
import clgauge.process.Job;
import clgauge.process.JobFailure;
import clgauge.process.Signal;
import java.util.Map;
import org.openjdk.jmh.annotations.Mode;

/** Loads and compiles JMH's code and the harness's, and leaves the driver untouched. */
public record WarmHarness(DeviceInfo device) implements Job<Signal> {
    @Override
    public Signal run() throws JobFailure {
        Series idle = new Series("", Map.of(), Mode.AverageTime.shortLabel(), 1);
        RunTrial.rehearsal(IdleBenchmark.class.getName() + ".idle", idle, device)
                .run();
        return Signal.DONE;
    }
}
