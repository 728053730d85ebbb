package clgauge.harness;

import static java.util.Objects.requireNonNull;

import clgauge.common.Text;
import clgauge.common.UserError;
import clgauge.console.Progress;
import clgauge.harness.plan.JmhArguments;
import clgauge.harness.worker.ExportJmh;
import clgauge.harness.worker.PackedJmhResult;
import clgauge.harness.worker.Sample;
import clgauge.model.Declaration;
import clgauge.model.Figure;
import clgauge.model.Role;
import clgauge.model.Series;
import clgauge.process.Child;
import clgauge.process.JobFailure;
import clgauge.programs.SourceProgram;
import clgauge.store.FigureSheet;
import clgauge.store.RunFolder;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.openjdk.jmh.results.format.ResultFormatType;
import org.openjdk.jmh.runner.options.Options;

/** Holds the records of a run's cases, and writes their files. */
final class RunRecords implements AutoCloseable {
    /** The export calls no driver, so this only has to catch a stuck child. */
    private static final Duration EXPORT_DEADLINE = Duration.ofMinutes(2);

    /** A full save takes time from the budget, so it is rare, though a killed run loses only some seconds. */
    private static final Duration FULL_SAVE_PAUSE = Duration.ofSeconds(8);

    private final RunFolder run;
    private final JmhArguments arguments;
    private final Map<String, SourceProgram> programs;
    private final List<CaseRecord> cases;
    private final Child exporter = new Child(Map.of(), ForkLoop.HOST_OPTIONS);
    private final Map<PackedJmhResult, Integer> sentToExporter = new HashMap<>();
    /** The first is due at once, so that the exporter starts beside the first round's processes and not after the last. */
    private long lastFullSave = System.nanoTime() - FULL_SAVE_PAUSE.toNanos();

    RunRecords(RunFolder run, JmhArguments arguments, Map<String, SourceProgram> programs, List<CaseRecord> cases) {
        this.run = run;
        this.arguments = arguments;
        this.programs = programs;
        this.cases = cases;
    }

    List<CaseRecord> cases() {
        return cases;
    }

    List<Figure> results() {
        return cases.stream().flatMap(record -> record.results().stream()).toList();
    }

    /** Tells whether JMH's {@code -foe} says to stop here. */
    boolean mustStop() {
        return arguments.options().shouldFailOnError().orElse(false)
                && cases.stream().anyMatch(CaseRecord::hasFailed);
    }

    /** Takes the case's figures away, and says so. */
    void fail(CaseRecord record, JobFailure failure, Progress progress) {
        fail(List.of(record), failure, progress);
    }

    /** Does the same for cases that have one cause, which it names once. */
    void fail(List<CaseRecord> records, JobFailure failure, Progress progress) {
        Figure.Status status = CaseSamples.statusOf(failure);
        records.forEach(record -> record.end(status, failure.detail(), commandFor(record)));
        progress.say(records.getFirst().planned().series().label()
                + (records.size() > 1 ? " and " + (records.size() - 1) + " more" : "") + ": " + Text.word(status) + ": "
                + Text.firstLine(failure.detail()));
    }

    private String commandFor(CaseRecord record) {
        Series series = record.planned().series();
        List<String> ownProgram = Optional.ofNullable(
                        programs.get(record.planned().program()))
                .map(SourceProgram::arguments)
                .orElse(List.of());
        List<String> repeat = arguments.repeating(
                ownProgram.isEmpty()
                        ? series
                        : series.without(record.planned().declaration().parameter(Role.PROGRAM)));
        repeat.addAll(ownProgram);
        return run.commandFor(repeat);
    }

    void saveSheets() {
        FigureSheet.SAMPLES.write(
                run.path(),
                cases.stream().flatMap(record -> record.sampleRows().stream()).toList());
        FigureSheet.RESULTS.write(run.path(), results());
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
        LatencyLog.write(run.path(), cases);
        export(false);
    }

    /** Returns JMH's own account of the verified cases, for {@code -v}, {@code -o} and profilers that print text. */
    String jmhText() {
        return export(true);
    }

    private String export(boolean withText) {
        Options options = arguments.options();
        Map<String, ResultFormatType> files = new LinkedHashMap<>();
        files.put(run.path().resolve("jmh.json").toString(), ResultFormatType.JSON);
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
                exported.add(new ExportJmh.Case(
                        Declaration.JMH_PACKAGE + record.planned().series().benchmark(), forks, samples));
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
