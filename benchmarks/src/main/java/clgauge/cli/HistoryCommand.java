package clgauge.cli;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import clgauge.analysis.compare.Criteria;
import clgauge.analysis.history.History;
import clgauge.analysis.history.SeriesVerdict;
import clgauge.common.ExitStatus;
import clgauge.common.Text;
import clgauge.common.UserError;
import clgauge.model.Finding;
import clgauge.model.Series;
import clgauge.report.history.HistoryReport;
import clgauge.report.history.VerdictExport;
import clgauge.store.HistoryFolder;
import clgauge.store.HistoryRules;
import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "history", description = "Say where each series in a folder of runs stands tonight.")
final class HistoryCommand extends BaseCommand {
    @Parameters(paramLabel = "DIR", description = "A folder of run folders or JMH files, and perhaps a history.rules.")
    Path directory = Path.of("");

    @Option(
            names = "--failed-stage",
            paramLabel = "RUN=STATUS",
            description = "Name first in the summary a command of this night that failed. Repeatable.")
    Map<String, Integer> failedStages = new LinkedHashMap<>();

    @Option(
            names = "--site",
            description =
                    "Also write index.html and a page for each device into DIR, with trends and links to every report.")
    boolean site;

    @Option(
            names = "--prometheus",
            paramLabel = "DIR",
            description = "Also export the count of series in each status into this folder.")
    @Nullable
    Path prometheus;

    @Mixin
    JudgeOptions options = new JudgeOptions();

    @Override
    ExitStatus run() {
        double threshold = options.threshold();
        HistoryFolder history = HistoryFolder.read(directory, StoredRuns.reader());
        if (history.runs().isEmpty()
                && history.damaged().isEmpty()
                && history.findings().isEmpty()
                && failedStages.isEmpty()) {
            throw new UserError(directory + " holds no run folder and no JMH file (.json, .csv, .scsv)");
        }
        history.idleRules()
                .forEach(line -> System.err.println("warning: in " + HistoryRules.FILE + ", '" + Text.printable(line)
                        + "' matches no run, series or device"));

        List<SeriesVerdict> verdicts = History.judge(history.runs(), history.rules(), threshold);
        List<Finding> stages = failedStages.entrySet().stream()
                // A stage whose own records name its findings needs no second mention.
                .filter(stage -> history.findings().stream()
                        .noneMatch(finding ->
                                stage.getValue() == 1 && (finding.run() + "/").startsWith(stage.getKey() + "/")))
                .map(stage -> new Finding(
                        stage.getKey(),
                        "the stage " + stage.getKey(),
                        "it ended with status " + stage.getValue() + "; its log says why"))
                .toList();
        Path folder = options.claimFolder("history", HistoryReport.FILE);
        HistoryReport report = new HistoryReport(history, verdicts, stages, Instant.now());
        report.writeFiles(folder);
        publishWithMarkdown(report.page(), folder.resolve("history.md"));

        if (prometheus != null) {
            ReportCommand.export(VerdictExport.files(verdicts), prometheus);
        }
        if (site) {
            System.out.println("Site: " + report.writeSite(directory, folder));
        }
        if (verdicts.stream().anyMatch(verdict -> verdict.status().failsGate())) {
            return ExitStatus.FINDING;
        }
        for (HistoryFolder.Damaged run : history.damaged()) {
            if (run.newest()) {
                throw new UserError("the newest run, " + run.name() + ", cannot be judged: " + run.cause());
            }
        }
        return ExitStatus.OK;
    }

    /** Returns the series that are suspect tonight, by device identity. */
    static Map<String, Set<Series>> suspects(Path directory) {
        HistoryFolder history = HistoryFolder.read(directory, StoredRuns.reader());
        return History.judge(history.runs(), history.rules(), Criteria.USUAL.threshold()).stream()
                .filter(verdict -> verdict.status() == SeriesVerdict.Status.SUSPECT)
                .collect(groupingBy(
                        verdict -> verdict.latest().deviceIdentity(),
                        Collectors.mapping(SeriesVerdict::series, toSet())));
    }
}
