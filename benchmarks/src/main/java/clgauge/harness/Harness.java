package clgauge.harness;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import clgauge.common.Progress;
import clgauge.common.Text;
import clgauge.common.UserError;
import clgauge.devices.DriverCache;
import clgauge.process.Child;
import clgauge.process.JobFailure;
import clgauge.process.Scratch;
import clgauge.process.Wire;
import clgauge.results.Result;
import clgauge.results.Run;
import clgauge.results.Series;
import java.io.Serializable;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.TimeValue;

/** Measures the planned cases on one device, saving the records after every fork. */
public final class Harness implements AutoCloseable {
    private static final List<String> HOST_OPTIONS =
            List.of("-XX:TieredStopAtLevel=1", "-Djmh.ignoreLock=true", "-Duser.language=en", "-Duser.country=US");
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final Run run;
    private final JmhArguments arguments;
    private final Options options;
    private final List<CaseRecord> records;
    private final Map<String, Subject> programs;
    private final int rounds;
    private final Duration deadline;
    private final Map<DriverCache, Child> hosts = new EnumMap<>(DriverCache.class);

    public Harness(
            Run run,
            JmhArguments arguments,
            List<PlannedCase> cases,
            List<Subject> programs,
            Suite suite,
            @Nullable Duration timeout) {
        this.programs = programs.stream().collect(toMap(Subject::name, Function.identity()));
        this.run = run;
        this.arguments = arguments;
        this.options = arguments.options();
        this.records = cases.stream().map(CaseRecord::new).toList();
        this.rounds = Math.max(1, options.getForkCount().orElse(suite.forks()));
        this.deadline = timeout != null ? timeout : defaultDeadline(options);
    }

    /** Two minutes beyond what the user's iterations may need. */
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

    /** Rounds, not a case's forks back to back, so that a machine's drift widens the interval and biases no case. */
    public List<Result> measure() {
        Wire.save(Scratch.folder().resolve(Gauge.DEVICE_FILE), run.device());
        Map<String, List<CaseRecord>> byProgram = records.stream()
                .filter(record -> !record.planned().series().param("kernel").isEmpty())
                .collect(groupingBy(
                        record -> record.planned().series().param("kernel"), LinkedHashMap::new, Collectors.toList()));
        try (Progress progress = new Progress(byProgram.size() + rounds * records.size())) {
            byProgram.forEach((kernel, users) -> prepare(kernel, users, progress));
            saveSheets();
            for (int round = 1; round <= rounds; round++) {
                for (CaseRecord record : records) {
                    if (!record.hasEnded() && !mustStop()) {
                        progress.begin((rounds > 1 ? "fork " + round + ": " : "")
                                + record.planned().series().label());
                        fork(record, round, progress);
                    }
                }
            }
        }
        return results();
    }

    private boolean mustStop() {
        return options.shouldFailOnError().orElse(false)
                && results().stream().anyMatch(result -> result.status().isFinding());
    }

    private List<Result> results() {
        return records.stream().flatMap(record -> record.results().stream()).toList();
    }

    private Child host(DriverCache cache) {
        return hosts.computeIfAbsent(cache, absent -> new Child(cache.environment(), HOST_OPTIONS));
    }

    private void prepare(String kernel, List<CaseRecord> users, Progress progress) {
        progress.begin("building and testing " + kernel);
        boolean withBinary = users.stream().anyMatch(record -> record.planned().needsBinary());
        // A child of its own: a host that held a context would share the device with its forks.
        try (Child child = new Child(DriverCache.WARM.environment(), List.of("-XX:TieredStopAtLevel=1"))) {
            Serializable outcome = child.call(
                    new PreparedProgram.Prepare(run.device(), requireNonNull(programs.get(kernel)), withBinary),
                    deadline);
            if (outcome instanceof PreparedProgram.Rejected rejected) {
                run.discard();
                throw new UserError(kernel + " does not compile: " + rejected.log());
            } else if (outcome instanceof Skip skip) {
                users.forEach(record -> record.end(Result.Status.SKIPPED, Text.message(skip), ""));
                progress.drop(rounds * users.size());
            }
        } catch (JobFailure failure) {
            users.forEach(record -> fail(record, failure, rounds, progress));
        }
    }

    private void fork(CaseRecord record, int round, Progress progress) {
        Child host = host(record.planned().driverCache());
        try {
            Serializable outcome = host.call(
                    new RunFork(options, Child.baseJvmOptions(), ownJvmOptions(), record.planned(), round == 1),
                    deadline);
            if (outcome instanceof Skip skip) {
                record.end(Result.Status.SKIPPED, Text.message(skip), "");
                progress.drop(rounds - round);
            } else {
                record.add((ForkResult) outcome);
            }
        } catch (JobFailure failure) {
            fail(record, failure, rounds - round, progress);
        }
        if (options.getForkCount().orElse(1) == 0) {
            host.close();
        }
        saveSheets();
        LatencyLog.write(run.folder(), record.planned().series().family(), records);
        export(host, false);
    }

    /** JMH passes its own JVM's options on to forks; the temporary folder must stay the private one. */
    private static List<String> ownJvmOptions() {
        return ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .filter(option -> !option.startsWith("-Djava.io.tmpdir="))
                .toList();
    }

    private void fail(CaseRecord record, JobFailure failure, int forksLeft, Progress progress) {
        Result.Status status = Result.Status.valueOf(failure.kind().name());
        Series series = record.planned().series();
        List<String> repeat = arguments.repeating(series.without("kernel"));
        Optional.ofNullable(programs.get(series.param("kernel")))
                .map(Subject::arguments)
                .ifPresent(repeat::addAll);
        record.end(status, failure.detail(), run.commandFor(repeat));
        progress.drop(forksLeft);
        progress.say(series.label() + ": " + Text.word(status) + ": " + Text.firstLine(failure.detail()));
    }

    private void saveSheets() {
        Result.Sheet.SAMPLES.write(
                run.folder(),
                records.stream().flatMap(record -> record.samples().stream()).toList());
        Result.Sheet.RESULTS.write(run.folder(), results());
    }

    /** JMH's own account of the verified cases, for {@code -v}, {@code -o} and profilers that print text. */
    public String jmhText() {
        return export(host(DriverCache.WARM), true);
    }

    private String export(Child host, boolean withText) {
        List<List<String>> forks = records.stream()
                .map(record ->
                        record.forks().stream().map(ForkResult::jmhResult).toList())
                .filter(files -> !files.isEmpty())
                .toList();
        try {
            return host.call(
                    new ExportJmh(
                            options, forks, run.folder().resolve("jmh.json").toString(), withText),
                    PATIENCE);
        } catch (JobFailure failure) {
            throw new UserError("cannot write JMH's result files: " + failure.detail());
        }
    }

    @Override
    public void close() {
        hosts.values().forEach(Child::close);
    }
}
