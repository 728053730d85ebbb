package clgauge.harness;

import static java.util.Objects.requireNonNull;

import clgauge.common.Progress;
import clgauge.common.Text;
import clgauge.common.UserError;
import clgauge.harness.worker.ExportJmh;
import clgauge.harness.worker.PackedJmhResult;
import clgauge.harness.worker.Sample;
import clgauge.process.Child;
import clgauge.process.JobFailure;
import clgauge.results.Result;
import clgauge.results.Run;
import clgauge.results.Series;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.openjdk.jmh.results.format.ResultFormatType;
import org.openjdk.jmh.runner.options.Options;

/** The records of a run's cases, and the files that hold them. */
final class RunRecords implements AutoCloseable {
    private static final Duration EXPORT_DEADLINE = Duration.ofMinutes(2);

    private static final Duration FULL_SAVE_PAUSE = Duration.ofSeconds(8);

    private final Run run;
    private final JmhArguments arguments;
    private final Map<String, Subject> programs;
    private final List<CaseRecord> cases;
    private final Child exporter = new Child(Map.of(), ForkLoop.HOST_OPTIONS);
    private final Map<PackedJmhResult, Integer> sentToExporter = new HashMap<>();
    private long lastFullSave = System.nanoTime();

    RunRecords(Run run, JmhArguments arguments, Map<String, Subject> programs, List<CaseRecord> cases) {
        this.run = run;
        this.arguments = arguments;
        this.programs = programs;
        this.cases = cases;
    }

    List<CaseRecord> cases() {
        return cases;
    }

    List<Result> results() {
        return cases.stream().flatMap(record -> record.results().stream()).toList();
    }

    /** Whether JMH's {@code -foe} says to stop here. */
    boolean mustStop() {
        return arguments.options().shouldFailOnError().orElse(false)
                && cases.stream().anyMatch(CaseRecord::hasFailed);
    }

    /** Takes the case's figures away, and says so. */
    void fail(CaseRecord record, JobFailure failure, Progress progress) {
        Result.Status status = Result.Status.valueOf(failure.kind().name());
        Series series = record.planned().series();
        List<String> repeat = arguments.repeating(series.without("kernel"));
        Optional.ofNullable(programs.get(record.planned().program()))
                .map(Subject::arguments)
                .ifPresent(repeat::addAll);
        record.end(status, failure.detail(), run.commandFor(repeat));
        progress.say(series.label() + ": " + Text.word(status) + ": " + Text.firstLine(failure.detail()));
    }

    void saveSheets() {
        Result.Sheet.SAMPLES.write(
                run.folder(),
                cases.stream().flatMap(record -> record.sampleRows().stream()).toList());
        Result.Sheet.RESULTS.write(run.folder(), results());
    }

    /** The logs and JMH's files take long to write, so while all goes well they may lag by a few seconds. */
    void saveAllIfDue() {
        if (System.nanoTime() - lastFullSave > FULL_SAVE_PAUSE.toNanos()) {
            saveAll();
        }
    }

    void saveAll() {
        lastFullSave = System.nanoTime();
        saveSheets();
        LatencyLog.write(run.folder(), cases);
        export(false);
    }

    /** JMH's own account of the verified cases, for {@code -v}, {@code -o} and profilers that print text. */
    String jmhText() {
        return export(true);
    }

    private String export(boolean withText) {
        Options options = arguments.options();
        Map<String, ResultFormatType> files = new LinkedHashMap<>();
        files.put(run.folder().resolve("jmh.json").toString(), ResultFormatType.JSON);
        JmhArguments.resultFile(options)
                .ifPresent(file -> files.put(file.toString(), JmhArguments.resultFormat(options)));
        List<PackedJmhResult> unseen = new ArrayList<>();
        List<ExportJmh.Case> exported = new ArrayList<>();
        for (CaseRecord record : cases) {
            List<Integer> samples = new ArrayList<>();
            for (Sample sample : record.kept().samples()) {
                if (sentToExporter.putIfAbsent(sample.jmhResult(), sentToExporter.size()) == null) {
                    unseen.add(sample.jmhResult());
                }
                samples.add(requireNonNull(sentToExporter.get(sample.jmhResult())));
            }
            if (!samples.isEmpty()) {
                int forks = options.getForkCount().orElse(1) == 0 ? 0 : samples.size();
                exported.add(new ExportJmh.Case(record.planned().method(), forks, samples));
            }
        }
        try {
            return exporter.call(new ExportJmh(unseen, exported, files, withText), EXPORT_DEADLINE);
        } catch (JobFailure failure) {
            throw new UserError("cannot write JMH's result files: " + failure.detail());
        }
    }

    @Override
    public void close() {
        exporter.close();
    }
}
