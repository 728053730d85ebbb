package clgauge.cli;

import clgauge.common.ExitStatus;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "report", description = "Draw a run's charts and report again from its records. Needs no device.")
final class ReportCommand extends BaseCommand {
    @Parameters(paramLabel = "RUN", description = "A run's folder.")
    Path folder = Path.of("");

    @Override
    ExitStatus run() {
        publish(StoredRuns.report(folder), folder);
        return ExitStatus.OK;
    }
}
