package clgauge.cli;

import clgauge.analysis.compare.CheckComparison;
import clgauge.analysis.compare.Criteria;
import clgauge.common.ExitStatus;
import clgauge.common.UserError;
import clgauge.model.Check;
import clgauge.model.RunKind;
import clgauge.model.RunSummary;
import clgauge.report.compare.CheckCompareReport;
import clgauge.report.compare.CompareReport;
import clgauge.store.CheckRecords;
import clgauge.store.RunFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "compare", description = "Compare runs or devices with a baseline.")
final class CompareCommand extends BaseCommand {
    @Parameters(
            paramLabel = "BASELINE OTHER",
            arity = "0..*",
            hideParamSyntax = true,
            description =
                    "Run folders of one kind, or JMH's JSON, CSV or SCSV files. The first is the baseline. Among runs of benchmarks, one of stress adds its device's usable capacity.")
    List<Path> inputs = new ArrayList<>();

    @Option(names = "--reference", description = "Also set the run beside the reference runs that the jar carries.")
    boolean reference;

    @Mixin
    GateOptions gate = new GateOptions();

    @Mixin
    JudgeOptions options = new JudgeOptions();

    @Override
    ExitStatus run() {
        if (reference && gate.gate) {
            throw new UserError("--gate cannot go with --reference, whose runs are of other machines");
        }
        if (inputs.size() < (reference ? 1 : 2)) {
            throw new UserError(
                    "compare needs at least two runs or JMH files: the baseline, then the others; or one run and --reference");
        }
        Criteria criteria = gate.criteria(options.threshold());
        Supplier<Path> claimFolder = () -> options.claimFolder("compare", CompareReport.FILE);
        if (!reference
                && inputs.stream()
                        .allMatch(input ->
                                Files.isDirectory(input) && RunFile.read(input).kind() == RunKind.CHECK)) {
            return compareChecks(claimFolder);
        }
        return gate.judge(compare(new ComparedRuns(inputs, reference), criteria, claimFolder));
    }

    private ExitStatus compareChecks(Supplier<Path> claimFolder) {
        List<RunSummary> runs = ComparedRuns.named(
                inputs,
                inputs.stream()
                        .map(RunFile::read)
                        .map(run -> new RunSummary("", run, run.facts(), Map.of()))
                        .toList());
        List<Check> baseline = CheckRecords.read(inputs.getFirst());
        CheckCompareReport report = new CheckCompareReport(
                runs,
                IntStream.range(1, runs.size())
                        .mapToObj(index -> CheckComparison.of(
                                runs.get(index).name(),
                                baseline,
                                CheckRecords.read(inputs.get(index)),
                                runs.getFirst().wasCutShort()))
                        .toList());
        Path folder = claimFolder.get();
        report.writeCsv(folder);
        publishWithMarkdown(report.page(), folder.resolve("compare.md"));
        return gate.judge(
                report.comparisons().stream().map(CheckComparison::gate).toList(), () -> "");
    }

    /** Compares with the first run, and writes every output. */
    static CompareReport compare(ComparedRuns runs, Criteria criteria, Supplier<Path> claimFolder) {
        CompareReport report = runs.report(criteria);
        Path folder = claimFolder.get();
        report.writeCsv(folder);
        publishWithMarkdown(report.page(), folder.resolve("compare.md"));
        return report;
    }
}
