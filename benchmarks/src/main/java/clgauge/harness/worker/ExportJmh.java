package clgauge.harness.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import clgauge.common.AtomicFile;
import clgauge.common.Redaction;
import clgauge.process.Job;
import clgauge.process.Scratch;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.results.format.ResultFormatFactory;
import org.openjdk.jmh.results.format.ResultFormatType;
import org.openjdk.jmh.runner.WorkloadParams;
import org.openjdk.jmh.runner.format.OutputFormat;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * Writes JMH's own files for the verified cases, each case's samples joined, and returns JMH's text report if asked.
 * It runs in a child because JMH's results use {@code sun.misc.Unsafe}, whose warning only a JVM option silences.
 */
public record ExportJmh(
        List<PackedJmhResult> unseen, List<Case> cases, Map<String, ResultFormatType> files, boolean withText)
        implements Job<String> {
    /** {@code samples} holds indexes into the results in the order of their arrival here, with {@code unseen} last. */
    public record Case(String method, int forks, List<Integer> samples) implements Serializable {}

    /** The same samples are exported again with every later one. */
    private static final List<BenchmarkResult> RECEIVED = new ArrayList<>();

    @Override
    public String run() {
        unseen.forEach(packed -> RECEIVED.add(packed.unpack()));
        List<RunResult> results = cases.stream().map(ExportJmh::joined).toList();
        files.forEach((file, format) -> write(results, format, Path.of(file)));
        return withText ? text(results) : "";
    }

    private static void write(List<RunResult> results, ResultFormatType format, Path file) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        ResultFormatFactory.getInstance(format, new PrintStream(bytes, true, UTF_8))
                .writeOut(results);
        AtomicFile.write(file, bytes.toByteArray());
    }

    private static String text(List<RunResult> results) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        OutputFormat format =
                OutputFormatFactory.createFormatInstance(new PrintStream(bytes, true, UTF_8), VerboseMode.NORMAL);
        for (RunResult result : results) {
            format.startBenchmark(result.getParams());
            for (BenchmarkResult fork : result.getBenchmarkResults()) {
                format.println("");
                int number = 1;
                for (IterationResult iteration : fork.getIterationResults()) {
                    format.iteration(result.getParams(), iteration.getParams(), number);
                    format.iterationResult(result.getParams(), iteration.getParams(), number++, iteration);
                }
            }
            format.endBenchmark(result.getAggregatedResult());
        }
        format.endRun(results);
        return bytes.toString(UTF_8);
    }

    private static RunResult joined(Case exported) {
        List<BenchmarkResult> forks =
                exported.samples().stream().map(RECEIVED::get).toList();
        BenchmarkParams one = forks.getFirst().getParams();
        WorkloadParams workload = new WorkloadParams();
        one.getParamsKeys().forEach(key -> workload.put(key, one.getParam(key), 0));
        // Our own options name this run's scratch folder, which means nothing to a later reader.
        List<String> jvmArgs = one.getJvmArgs().stream()
                .filter(option -> !option.contains(Scratch.inherited().toString()) && !Mailbox.isItsOption(option))
                .map(Redaction::jvmOption)
                .toList();
        return new RunResult(
                new BenchmarkParams(
                        exported.method(),
                        one.generatedBenchmark(),
                        one.shouldSynchIterations(),
                        one.getThreads(),
                        one.getThreadGroups(),
                        one.getThreadGroupLabels(),
                        exported.forks(),
                        one.getWarmupForks(),
                        one.getWarmup(),
                        one.getMeasurement(),
                        one.getMode(),
                        workload,
                        one.getTimeUnit(),
                        one.getOpsPerInvocation(),
                        one.getJvm(),
                        jvmArgs,
                        one.getJdkVersion(),
                        one.getVmName(),
                        one.getVmVersion(),
                        one.getJmhVersion(),
                        one.getTimeout()),
                forks);
    }
}
