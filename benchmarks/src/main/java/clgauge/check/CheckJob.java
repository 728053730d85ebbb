package clgauge.check;

import clgauge.common.Text;
import clgauge.common.UserError;
import clgauge.opencl.Context;
import clgauge.opencl.DeviceInfo;
import clgauge.opencl.Platforms;
import clgauge.opencl.Queue;
import clgauge.process.Job;
import clgauge.process.JobFailure;
import clgauge.programtest.Judged;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Runs one source's tests in a worker, from {@code firstTest} on, and reports each step as it ends. */
record CheckJob(DeviceInfo device, CheckSource source, int firstTest, CheckOptions options) implements Job<Boolean> {
    record Listed(List<String> testNames, String buildOptions) implements Serializable {}

    record Prepared(Judged verdict) implements Serializable {}

    /** One context for the worker's life: with its last context, a driver may unload its compiler. */
    private static final Map<DeviceInfo, Context> CONTEXTS = new HashMap<>();

    @Override
    public Boolean run(Consumer<Serializable> updates) throws JobFailure {
        Context context = CONTEXTS.computeIfAbsent(device, wanted -> new Context(Platforms.find(wanted)));
        try (Queue queue = context.queue();
                CheckSource.Opened tests = source.open(context, queue, options)) {
            List<String> names = tests.testNames();
            updates.accept(new Listed(names, tests.buildOptions()));
            Judged prepared = tests.prepare();
            updates.accept(new Prepared(prepared));
            for (int test = firstTest; test < names.size() && prepared.equals(Judged.PASS); test++) {
                updates.accept(tests.run(test));
            }
        } catch (UserError unreadable) {
            // One bad file among hundreds is a row with its cause, and must not stop the others.
            throw new JobFailure(JobFailure.Kind.FAILED, Text.message(unreadable));
        }
        return true;
    }
}
