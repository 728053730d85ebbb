package clgauge.harness.worker;

import clgauge.opencl.Context;
import clgauge.opencl.DeviceInfo;
import clgauge.opencl.Platforms;
import clgauge.process.Job;
import clgauge.process.JobFailure;
import clgauge.process.Signal;

/** Readies a child for a round: opens the context that its cases will share, unless one of them already has. */
public record OpenDevice(DeviceInfo device) implements Job<Signal> {
    /** Returns the context that this process's cases share. */
    public static Context context() {
        return DeviceSession.shared().orElseThrow().context;
    }

    /** Leaves a context whose making was timed to the cases that follow. */
    public static void share(Context context) {
        DeviceSession.share(new DeviceSession(context));
    }

    @Override
    public Signal run() throws JobFailure {
        if (DeviceSession.shared().isEmpty()) {
            share(new Context(Platforms.find(device)));
        }
        return Signal.DONE;
    }
}
