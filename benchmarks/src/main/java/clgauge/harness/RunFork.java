package clgauge.harness;

import clgauge.common.Text;
import clgauge.process.Child;
import clgauge.process.Job;
import clgauge.process.JobFailure;
import clgauge.process.Scratch;
import clgauge.process.Wire;
import clgauge.results.Result;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.BenchmarkResult;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.results.ScalarResult;
import org.openjdk.jmh.results.format.ResultFormatType;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.ChainedOptionsBuilder;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/**
 * Runs one fork of one case. This happens in a child, the JMH host: forks inherit its environment, which sets the
 * driver's cache, and killing it with its fork is the only way out of a hang.
 */
record RunFork(
        Options given,
        List<String> ourJvmOptions,
        List<String> inheritedJvmOptions,
        PlannedCase planned,
        boolean firstRound)
        implements Job<Serializable> {
    private static final Pattern FORK_DIED = Pattern.compile("Forked VM failed with exit code (-?\\d+)");

    /** The user's options for one case; the harness writes their files itself. */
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

    /** Returns a {@link ForkResult} or a {@link Skip}. */
    @Override
    public Serializable run(Consumer<Serializable> updates) throws JobFailure {
        String stem =
                Scratch.inherited().resolve("fork-" + UUID.randomUUID() + "-").toString();
        // With -f 0 the benchmark runs in this process.
        System.setProperty(Gauge.NOTES_PROPERTY, stem);
        try {
            RunResult run = new Runner(options(stem), Catalogue.silentFormat(System.err)).runSingle();
            return harvest(run.getBenchmarkResults().iterator().next(), stem);
        } catch (RunnerException e) {
            Throwable cause = e;
            while (cause.getCause() != null && cause.getSuppressed().length == 0) {
                cause = cause.getCause();
            }
            cause = cause.getSuppressed().length > 0 ? cause.getSuppressed()[0] : cause;
            if (cause instanceof Skip skip) {
                return skip;
            }
            Matcher died = FORK_DIED.matcher(Text.message(cause));
            if (died.matches()
                    || Text.message(cause).contains("VM prematurely exited")
                    || cause instanceof RunnerException) {
                throw new JobFailure(
                        JobFailure.Kind.CRASHED,
                        died.matches()
                                ? Child.died(Integer.parseInt(died.group(1)))
                                : "the process ended before it had a result");
            }
            throw JobFailure.thrown(cause);
        }
    }

    private Options options(String notesStem) {
        List<String> prepended = new ArrayList<>(ourJvmOptions);
        prepended.add("-D" + Gauge.NOTES_PROPERTY + "=" + notesStem);
        prepended.addAll(given.getJvmArgsPrepend().orElse(List.of()));
        ChainedOptionsBuilder options = new OneCase(planned.method())
                .parent(given)
                .mode(Mode.deepValueOf(planned.series().mode()))
                .threads(planned.series().threads())
                .forks(Math.min(1, given.getForkCount().orElse(1)))
                .warmupForks(firstRound ? given.getWarmupForkCount().orElse(0) : 0)
                .shouldFailOnError(true)
                .jvmArgsPrepend(prepended.toArray(String[]::new))
                .jvmArgs(given.getJvmArgs().orElse(inheritedJvmOptions).toArray(String[]::new));
        planned.series().params().forEach(options::param);
        return options.build();
    }

    private ForkResult harvest(BenchmarkResult result, String stem) {
        BenchmarkParams params = result.getParams();
        ForkNotes notes = Wire.load(Path.of(stem + 0), ForkNotes.class);
        for (int thread = 1; thread < params.getThreads(); thread++) {
            notes.operations.add(Wire.load(Path.of(stem + thread), ForkNotes.class).operations);
        }
        // What profilers found; JMH's percentiles are derivatives, and ours come from the histogram.
        result.getSecondaryResults().forEach((label, secondary) -> {
            if (!secondary.getRole().isDerivative() && Double.isFinite(secondary.getScore())) {
                notes.metric(label, secondary.getScore(), secondary.getScoreUnit());
            }
        });
        if (!notes.rateUnit.isEmpty()) {
            for (IterationResult iteration : result.getIterationResults()) {
                double rate = params.getThreads()
                        * notes.workPerOperation
                        * 1e6
                        / microseconds(iteration.getPrimaryResult().getScore(), params);
                iteration.addResult(new ScalarResult(Result.THROUGHPUT, rate, notes.rateUnit, AggregationPolicy.AVG));
            }
        }
        Wire.save(Path.of(stem + "jmh"), result);
        return new ForkResult(microseconds(result.getPrimaryResult().getScore(), params), notes, stem + "jmh");
    }

    private static double microseconds(double score, BenchmarkParams params) {
        double perScoredOperation = params.getMode() == Mode.Throughput ? params.getThreads() / score : score;
        return perScoredOperation
                * ((double) params.getTimeUnit().toNanos(1) / 1e3)
                * params.getOpsPerInvocation()
                / params.getMeasurement().getBatchSize();
    }
}
