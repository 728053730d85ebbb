package clgauge.check.worker;

import clgauge.common.Text;
import clgauge.common.UserError;
import clgauge.opencl.Context;
import clgauge.opencl.DeviceInfo;
import clgauge.opencl.Platforms;
import clgauge.opencl.Queue;
import clgauge.process.JobFailure;
import clgauge.process.ReportingJob;
import clgauge.process.Signal;
import clgauge.programs.TestVerdict;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Runs one source's tests in a worker, from {@code firstTest} on, and reports each step as it ends. */
public record CheckJob(DeviceInfo device, CheckSource source, int firstTest, CheckOptions options)
        implements ReportingJob<CheckJob.Step, Signal> {
    public sealed interface Step extends Serializable {}

    public record Listed(List<String> testNames, String buildOptions) implements Step {}

    public record Prepared(TestVerdict verdict) implements Step {}

    public record Tested(TestVerdict verdict) implements Step {}

    /** A worker keeps one context for life, since a driver may unload its compiler with its last context. */
    private static final Map<DeviceInfo, Context> CONTEXTS = new HashMap<>();

    @Override
    public Signal run(Consumer<Step> updates) throws JobFailure {
        Context context = CONTEXTS.computeIfAbsent(device, wanted -> new Context(Platforms.find(wanted)));
        try (Queue queue = context.queue();
                CheckSource.Opened tests = source.open(context, queue, options)) {
            List<String> names = tests.testNames();
            updates.accept(new Listed(names, tests.buildOptions()));
            TestVerdict prepared = tests.prepare();
            updates.accept(new Prepared(prepared));
            for (int test = firstTest; test < names.size() && prepared.equals(TestVerdict.PASS); test++) {
                updates.accept(new Tested(tests.run(test)));
            }
        } catch (UserError unreadable) {
            // One bad file among hundreds is a row with its cause, and must not stop the others.
            throw new JobFailure(JobFailure.Kind.FAILED, Text.message(unreadable));
        }
        return Signal.DONE;
    }
}
