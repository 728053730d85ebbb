package clgauge.harness;

import static java.util.stream.Collectors.toMap;

import clgauge.common.UserError;
import clgauge.devices.ChildEnvironment;
import clgauge.harness.plan.JmhArguments;
import clgauge.harness.plan.PlannedCase;
import clgauge.model.Conditions;
import clgauge.model.Figure;
import clgauge.process.QuietCompiler;
import clgauge.programs.SourceProgram;
import clgauge.store.RunFolder;
import clgauge.store.SensorSheet;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.TimeValue;

/** Measures the planned cases on one device, and saves the records as they arrive. */
public final class Harness implements AutoCloseable {
    /** A trial also opens, builds and verifies outside its iterations, and the deadline is meant only for hangs. */
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final long start = System.nanoTime();
    private final RunFolder run;
    private final Sampling sampling;
    private final Map<String, SourceProgram> programs;
    final TrialRunner trials;

    public Harness(
            RunFolder run,
            JmhArguments arguments,
            List<PlannedCase> cases,
            List<SourceProgram> programs,
            Sampling sampling,
            @Nullable Duration timeout) {
        this.run = run;
        this.sampling = sampling;
        this.programs = programs.stream().collect(toMap(SourceProgram::name, Function.identity()));
        double precision = sampling instanceof Sampling.Rounds rounds ? rounds.precision() : Double.POSITIVE_INFINITY;
        trials = new TrialRunner(
                run.device(),
                arguments.options(),
                timeout != null ? timeout : defaultDeadline(arguments.options()),
                new RunRecords(
                        run,
                        arguments,
                        this.programs,
                        cases.stream()
                                .map(planned -> new CaseRecord(planned, precision))
                                .toList()),
                new ConditionsWatch(run.device()));
    }

    /** Allows two minutes beyond what the user's iterations may need. */
    private static Duration defaultDeadline(Options options) {
        TimeValue second = TimeValue.seconds(1);
        long seconds = options.getWarmupIterations().orElse(1)
                        * options.getWarmupBatchSize().orElse(1)
                        * (options.getWarmupTime().orElse(second).convertTo(TimeUnit.SECONDS) + 10)
                + options.getMeasurementIterations().orElse(3)
                        * options.getMeasurementBatchSize().orElse(1)
                        * (options.getMeasurementTime().orElse(second).convertTo(TimeUnit.SECONDS) + 10);
        return PATIENCE.plusSeconds(seconds)
                .multipliedBy(1L + options.getWarmupForkCount().orElse(0));
    }

    public List<Figure> measure() {
        CompletableFuture<Void> quiet = CompletableFuture.runAsync(QuietCompiler::engage);
        try (ProcessSupply supply = new ProcessSupply(run.device(), ChildEnvironment.PLAIN, trials.deadline())) {
            Preparation preparation = new Preparation(trials, supply, programs);
            if (sampling instanceof Sampling.Rounds rounds) {
                RoundLoop loop = new RoundLoop(trials, supply, rounds, start);
                if (supply.allowsSeveral()) {
                    preparation.addRehearsals();
                }
                prepare(preparation, loop::stockProcesses);
                quiet.join();
                loop.measure(preparation.buildTimes());
            } else {
                prepare(preparation, () -> {});
                quiet.join();
                try (ForkLoop loop = new ForkLoop(trials, (Sampling.Forks) sampling)) {
                    loop.measure();
                }
            }
        }
        return finish();
    }

    /** Does for one side of a comparison what {@link #measure} does before it samples. */
    void prepare(ProcessSupply supply) {
        prepare(new Preparation(trials, supply, programs), () -> {});
    }

    /** Writes every file, and returns the figures. */
    List<Figure> finish() {
        trials.records().saveAll();
        SensorSheet.write(
                run.path(),
                List.of(),
                trials.conditions().sensorReadings().stream().map(reading -> new SensorSheet.Row(List.of(), reading)));
        return trials.records().results();
    }

    private void prepare(Preparation preparation, Runnable meanwhile) {
        preparation.run(meanwhile).ifPresent(rejection -> {
            run.discard();
            throw new UserError(rejection);
        });
        trials.records().saveSheets();
    }

    public Conditions conditions() {
        return trials.conditions().conditions();
    }

    /** Returns JMH's own account of the verified cases, for {@code -v}, {@code -o} and profilers that print text. */
    public String jmhText() {
        return trials.records().jmhText();
    }

    @Override
    public void close() {
        trials.records().close();
        trials.conditions().close();
    }
}
