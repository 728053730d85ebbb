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
        buildAndRun(OpenDevice.context(), BundledPrograms.newSalt());
        return Signal.DONE;
    }

    /** Returns the nanoseconds that it took. */
    static long buildAndRun(Context context, String salt) {
        ProgramTest tiny = BundledPrograms.get("tiny");
        long start = System.nanoTime();
        try (Queue queue = context.queue();
                Program built = context.build(tiny.source(), tiny.buildOptions(context.device(), salt))) {
            Launch.runAndVerify(
                    context, queue, built, tiny.subtestsFor(context.device()).get(0));
            return System.nanoTime() - start;
        }
    }
}
