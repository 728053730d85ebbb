package clgauge.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import clgauge.common.AtomicFile;
import clgauge.process.Job;
import clgauge.process.Scratch;
import clgauge.process.Wire;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.results.format.ResultFormatFactory;
import org.openjdk.jmh.results.format.ResultFormatType;
import org.openjdk.jmh.runner.WorkloadParams;
import org.openjdk.jmh.runner.format.OutputFormat;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * Writes JMH's own files for the verified cases, each case's forks joined, and returns JMH's text report if asked.
 * It runs in a child because JMH's results use {@code sun.misc.Unsafe}, whose warning only a JVM option silences.
 */
record ExportJmh(Options given, List<List<String>> forksByCase, String jsonFile, boolean withText)
        implements Job<String> {
    /** The same forks are exported after every later one. */
    private static final Map<String, BenchmarkResult> LOADED = new HashMap<>();

    @Override
    public String run(Consumer<Serializable> updates) {
        List<RunResult> results = forksByCase.stream().map(ExportJmh::joined).toList();
        write(results, ResultFormatType.JSON, Path.of(jsonFile));
        JmhArguments.resultFile(given).ifPresent(file -> write(results, JmhArguments.resultFormat(given), file));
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

    private static RunResult joined(List<String> files) {
        List<BenchmarkResult> forks = files.stream()
                .map(file -> LOADED.computeIfAbsent(file, unseen -> Wire.load(Path.of(file), BenchmarkResult.class)))
                .toList();
        BenchmarkParams one = forks.get(0).getParams();
        WorkloadParams workload = new WorkloadParams();
        one.getParamsKeys().forEach(key -> workload.put(key, one.getParam(key), 0));
        // Our own options name this run's scratch folder, which means nothing to a later reader.
        List<String> jvmArgs = one.getJvmArgs().stream()
                .filter(option -> !option.contains(Scratch.inherited().toString()))
                .toList();
        return new RunResult(
                new BenchmarkParams(
                        one.getBenchmark(),
                        one.generatedBenchmark(),
                        one.shouldSynchIterations(),
                        one.getThreads(),
                        one.getThreadGroups(),
                        one.getThreadGroupLabels(),
                        one.getForks() * forks.size(),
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
