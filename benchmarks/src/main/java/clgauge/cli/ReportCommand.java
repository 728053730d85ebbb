package clgauge.cli;

import clgauge.common.ExitStatus;
import clgauge.report.BenchmarkReport;
import clgauge.results.Result;
import clgauge.results.RunInfo;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "report", description = "Draw a run's charts and report again from its records. Needs no device.")
final class ReportCommand extends BaseCommand {
    @Parameters(paramLabel = "RUN", description = "A run's folder.")
    Path folder = Path.of("");

    @Override
    ExitStatus run() {
        RunInfo run = RunInfo.read(folder);
        BenchmarkReport report = new BenchmarkReport(run, Result.Sheet.RESULTS.read(folder));
        System.out.print(report.text(null));
        publish(report.page(), folder);
        return ExitStatus.OK;
    }
}
