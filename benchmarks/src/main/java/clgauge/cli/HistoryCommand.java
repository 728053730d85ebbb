package clgauge.cli;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import clgauge.analysis.Criteria;
import clgauge.analysis.History;
import clgauge.analysis.Standing;
import clgauge.common.ExitStatus;
import clgauge.common.UserError;
import clgauge.report.HistoryReport;
import clgauge.report.Table;
import clgauge.results.Finding;
import clgauge.results.HistoryFolder;
import clgauge.results.HistoryRules;
import clgauge.results.Series;
import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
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

    @Mixin
    JudgeOptions options = new JudgeOptions();

    @Override
    ExitStatus run() {
        double threshold = options.threshold();
        HistoryFolder history = HistoryFolder.read(directory);
        if (history.runs().isEmpty()
                && history.damaged().isEmpty()
                && history.findings().isEmpty()
                && failedStages.isEmpty()) {
            throw new UserError(directory + " holds no run folder and no JMH file (.json, .csv, .scsv)");
        }
        history.idleRules()
                .forEach(line -> System.err.println("warning: in " + HistoryRules.FILE + ", '" + Table.printable(line)
                        + "' matches no run, series or device"));

        List<Standing> standings = History.judge(history.runs(), history.rules(), threshold);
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
        HistoryReport report = new HistoryReport(history, standings, stages, Instant.now());
        report.writeFiles(folder);
        publishWithMarkdown(report.page(), folder.resolve("history.md"));

        if (standings.stream().anyMatch(standing -> standing.status().failsGate())) {
            return ExitStatus.FINDING;
        }
        for (HistoryFolder.Damaged run : history.damaged()) {
            if (run.newest()) {
                throw new UserError("the newest run, " + run.name() + ", cannot be judged: " + run.cause());
            }
        }
        return ExitStatus.OK;
    }

    /** Which series are suspect tonight, by device identity. */
    static Map<String, Set<Series>> suspects(Path directory) {
        HistoryFolder history = HistoryFolder.read(directory);
        return History.judge(history.runs(), history.rules(), Criteria.USUAL.threshold()).stream()
                .filter(standing -> standing.status() == Standing.Status.SUSPECT)
                .collect(groupingBy(
                        standing -> standing.latest().deviceIdentity(), Collectors.mapping(Standing::series, toSet())));
    }
}
