package clgauge.cli;

import static java.util.Objects.requireNonNullElse;

import clgauge.common.AtomicFile;
import clgauge.common.ExitStatus;
import clgauge.common.Text;
import clgauge.common.UserError;
import clgauge.report.export.Bencher;
import clgauge.report.export.Export;
import clgauge.report.export.GithubBenchmark;
import clgauge.report.export.Prometheus;
import clgauge.report.export.Readings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "report",
        description = "Draw a run's report again from its records, or export it for a dashboard. Needs no device.")
final class ReportCommand extends BaseCommand {
    /** Lists the exports, as {@code --format} names them. */
    enum Format {
        BENCHER,
        GITHUB,
        PROMETHEUS;

        Export export() {
            return switch (this) {
                case BENCHER -> new Bencher();
                case GITHUB -> new GithubBenchmark();
                case PROMETHEUS -> new Prometheus();
            };
        }

        /** Help, completion and errors show this. */
        @Override
        public String toString() {
            return Text.word(this);
        }
    }

    @Parameters(paramLabel = "RUN", description = "A run's folder.")
    Path folder = Path.of("");

    @Option(
            names = "--format",
            paramLabel = "NAME",
            split = ",",
            description = "Export in place of drawing: bencher, github (for github-action-benchmark) or prometheus.")
    List<Format> formats = new ArrayList<>();

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "The folder for the exports, in which they replace earlier ones. Default: the run's own.")
    @Nullable
    Path out;

    @Override
    ExitStatus run() {
        if (!formats.isEmpty()) {
            Readings readings = StoredRuns.readings(folder);
            formats.forEach(format -> export(format.export().files(readings), requireNonNullElse(out, folder)));
        } else if (out != null) {
            throw new UserError("--out needs --format; a report is always drawn into its run's folder");
        } else {
            publish(StoredRuns.report(folder), folder);
        }
        return ExitStatus.OK;
    }

    /** {@code files} holds each file's text by its name. */
    static void export(Map<String, String> files, Path target) {
        new TreeMap<>(files).forEach((name, text) -> {
            AtomicFile.write(target.resolve(name), text);
            System.out.println(target.resolve(name));
        });
    }
}
