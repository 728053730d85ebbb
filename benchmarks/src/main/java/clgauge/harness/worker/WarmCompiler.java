package clgauge.harness.worker;

import clgauge.opencl.Context;
import clgauge.opencl.Program;
import clgauge.opencl.Queue;
import clgauge.process.Job;
import clgauge.process.Signal;
import clgauge.programs.BundledPrograms;
import clgauge.programs.format.ProgramTest;
import clgauge.programs.worker.Launch;

/**
 * Builds and runs the smallest program. That pays what a process pays once, for a case that is too slow to spend
 * one of its own operations on warming up.
 */
public record WarmCompiler() implements Job<Signal> {

    @Override
    public Signal run() {
        DeviceSession session = DeviceSession.shared().orElseThrow();
        session.warmCompiler(() -> buildAndRun(session.context, BundledPrograms.newSalt()));
        return Signal.DONE;
    }

    /** Returns the nanoseconds of the build, and those of the first launch. */
    static long[] buildAndRun(Context context, String salt) {
        ProgramTest tiny = BundledPrograms.get("tiny");
        String options = tiny.buildOptions(context.device(), salt);
        long start = System.nanoTime();
        try (Program built = context.build(tiny.source(), options);
                Queue queue = context.queue()) {
            long ready = System.nanoTime();
            Launch.runAndVerify(
                    context, queue, built, tiny.subtestsFor(context.device()).getFirst());
            return new long[] {ready - start, System.nanoTime() - ready};
        }
    }
}
