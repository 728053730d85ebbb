package clgauge.harness.worker;

import clgauge.model.Series;
import clgauge.opencl.Context;
import clgauge.opencl.DeviceInfo;
import clgauge.process.Job;
import clgauge.process.JobFailure;
import clgauge.process.Signal;
import java.util.Map;
import org.openjdk.jmh.annotations.Mode;

/** Readies a child for a round: opens the context that its cases will share, and loads and compiles the harness's code. */
public record OpenDevice(DeviceInfo device) implements Job<Signal> {
    /** Returns the context that this job opened in this process. */
    public static Context context() {
        return DeviceSession.shared().orElseThrow().context;
    }

    @Override
    public Signal run() throws JobFailure {
        DeviceSession session = new DeviceSession(device);
        DeviceSession.share(session);
        Series idle = new Series("", Map.of(), Mode.AverageTime.shortLabel(), 1);
        RunTrial.rehearsal(IdleBenchmark.class.getName() + ".idle", idle, device)
                .run();
        session.forgetCases();
        return Signal.DONE;
    }
}
