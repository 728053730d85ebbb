package clgauge.harness.worker;

import clgauge.common.Sizes;
import clgauge.model.Series;
import clgauge.opencl.DeviceInfo;
import clgauge.process.Job;
import clgauge.process.JobFailure;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.results.format.ResultFormatType;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormat;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * Runs one case once under JMH: in a fork, or in this process if {@code options} ask for no fork. Forks inherit this
 * process's environment, which sets the driver's cache, and killing it with its fork is the only way out of a hang.
 *
 * @param method is the name that JMH knows the benchmark by
 */
public record RunTrial(String method, Series series, Options options, Trial trial) implements Job<Outcome> {
    /** A collection takes longer than a small case does, so a little garbage stays. */
    private static final long GARBAGE_BYTES = 40 * Sizes.MIB;

    /** Holds the options for one case. They name no result file, since the harness writes those itself. */
    private static final class OneCase extends OptionsBuilder {
        private final String method;

        OneCase(String method) {
            this.method = method;
        }

        @Override
        public List<String> getIncludes() {
            return List.of("^" + Pattern.quote(method) + "$");
        }

        @Override
        public org.openjdk.jmh.util.Optional<String> getResult() {
            return org.openjdk.jmh.util.Optional.none();
        }

        @Override
        public org.openjdk.jmh.util.Optional<ResultFormatType> getResultFormat() {
            return org.openjdk.jmh.util.Optional.none();
        }
    }

    /** Returns a trial of one short iteration in this process. */
    public static RunTrial rehearsal(String method, Series series, DeviceInfo device) {
        Options brief = new OptionsBuilder()
                .forks(0)
                .warmupIterations(0)
                .measurementIterations(1)
                .measurementTime(TimeValue.milliseconds(5))
                .build();
        return new RunTrial(method, series, brief, new Trial(device, Trial.Purpose.REHEARSAL));
    }

    /** Passes on only what a fork itself prints. */
    public static OutputFormat silentFormat() {
        return OutputFormatFactory.createFormatInstance(System.err, VerboseMode.SILENT);
    }

    @Override
    public Outcome run() throws JobFailure {
        Mailbox mailbox = Mailbox.open(trial, options.getForkCount().orElse(1) > 0);
        try {
            RunResult run = new Runner(forThisCase(mailbox), silentFormat()).runSingle();
            return new TrialCollector(run.getBenchmarkResults().iterator().next(), mailbox).outcome();
        } catch (RunnerException e) {
            return JmhFailure.skipOrFailure(e);
        } finally {
            mailbox.empty();
            collectGarbage();
        }
    }

    /** Only a collection frees direct buffers, and the next case must not meet this one's memory or its collection. */
    private static void collectGarbage() {
        long direct = ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
                .mapToLong(BufferPoolMXBean::getMemoryUsed)
                .sum();
        if (direct + Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory() > GARBAGE_BYTES) {
            System.gc();
        }
    }

    private Options forThisCase(Mailbox mailbox) {
        List<String> prepended = new ArrayList<>(mailbox.jvmOptions());
        prepended.addAll(options.getJvmArgsPrepend().orElse(List.of()));
        ChainedOptionsBuilder builder = new OneCase(method)
                .parent(options)
                .mode(Mode.deepValueOf(series.mode()))
                .threads(series.threads())
                .shouldFailOnError(true)
                .jvmArgsPrepend(prepended.toArray(String[]::new));
        series.params().forEach(builder::param);
        return builder.build();
    }
}
