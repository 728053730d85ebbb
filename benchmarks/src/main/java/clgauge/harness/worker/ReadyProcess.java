package clgauge.harness.worker;

import clgauge.opencl.DeviceInfo;
import clgauge.process.Job;
import clgauge.process.JobFailure;
import clgauge.process.Signal;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** Opens the device and warms the harness side by side, since each keeps one processor busy for some tenths of a second. */
public record ReadyProcess(DeviceInfo device) implements Job<Signal> {
    @Override
    public Signal run() throws JobFailure {
        FutureTask<Signal> warming = new FutureTask<>(new WarmHarness(device)::run);
        new Thread(warming, "warming").start();
        new OpenDevice(device).run();
        try {
            return warming.get();
        } catch (InterruptedException | ExecutionException e) {
            throw new IllegalStateException(e);
        }
    }
}
