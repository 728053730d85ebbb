package clgauge.cli;

import clgauge.analysis.compare.CheckComparison;
import clgauge.analysis.compare.Comparison;
import clgauge.analysis.compare.Criteria;
import clgauge.analysis.fleet.Fleet;
import clgauge.common.ExitStatus;
import clgauge.common.Text;
import clgauge.common.UserError;
import clgauge.model.Check;
import clgauge.model.Figure;
import clgauge.model.RunKind;
import clgauge.model.RunSummary;
import clgauge.report.compare.CheckCompareReport;
import clgauge.report.compare.CompareReport;
import clgauge.store.CheckRecords;
import clgauge.store.FigureSheet;
import clgauge.store.RunFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "compare", description = "Compare runs or devices with a baseline.")
final class CompareCommand extends BaseCommand {
    @Parameters(
            paramLabel = "BASELINE OTHER",
            arity = "0..*",
            hideParamSyntax = true,
            description = "Run folders of one kind, or JMH's JSON, CSV or SCSV files. The first is the baseline.")
    List<Path> inputs = new ArrayList<>();

    @Mixin
    GateOptions gate = new GateOptions();

    @Mixin
    JudgeOptions options = new JudgeOptions();

    @Override
    ExitStatus run() {
        if (inputs.size() < 2) {
            throw new UserError("compare needs at least two runs or JMH files: the baseline, then the others");
        }
        Criteria criteria = gate.criteria(options.threshold());
        Supplier<Path> claimFolder = () -> options.claimFolder("compare", CompareReport.FILE);
        if (inputs.stream()
                .allMatch(
                        input -> Files.isDirectory(input) && RunFile.read(input).kind() == RunKind.CHECK)) {
            return compareChecks(claimFolder);
        }
        return gate.judge(compare(inputs, criteria, claimFolder));
    }

    private ExitStatus compareChecks(Supplier<Path> claimFolder) {
        List<RunSummary> runs = named(
                inputs,
                inputs.stream()
                        .map(RunFile::read)
                        .map(run -> new RunSummary("", run, run.facts(), Map.of()))
                        .toList());
        List<Check> baseline = CheckRecords.read(inputs.get(0));
        CheckCompareReport report = new CheckCompareReport(
                runs,
                IntStream.range(1, runs.size())
                        .mapToObj(index -> CheckComparison.of(
                                runs.get(index).name(),
                                baseline,
                                CheckRecords.read(inputs.get(index)),
                                runs.get(0).wasCutShort()))
                        .toList());
        Path folder = claimFolder.get();
        report.writeCsv(folder);
        publishWithMarkdown(report.page(), folder.resolve("compare.md"));
        return gate.judge(
                report.comparisons().stream().map(CheckComparison::gate).toList(), () -> "");
    }

    /** Compares with the first input, and writes every output. */
    static CompareReport compare(List<Path> inputs, Criteria criteria, Supplier<Path> claimFolder) {
        List<RunSummary> runs = named(
                inputs, inputs.parallelStream().map(StoredRuns.reader()::read).toList());
        List<Comparison> comparisons = runs.parallelStream()
                .skip(1)
                .map(run -> Comparison.of(runs.get(0), run, criteria))
                .toList();
        Path folder = claimFolder.get();
        CompareReport report = new CompareReport(
                comparisons,
                Fleet.among(runs, criteria.threshold()),
                index -> results(inputs.get(index), runs.get(index)),
                criteria);
        report.writeCsv(folder);
        publishWithMarkdown(report.page(), folder.resolve("compare.md"));
        return report;
    }

    /** Reads all of a run's results, since the scorecard needs metrics that are not compared. */
    private static List<Figure> results(Path input, RunSummary run) {
        return run.info() != null && Files.exists(FigureSheet.RESULTS.in(input))
                ? FigureSheet.RESULTS.read(input)
                : List.of();
    }

    /** Names each run by as little of its path as tells them apart. */
    private static List<RunSummary> named(List<Path> inputs, List<RunSummary> runs) {
        List<String> names = inputs.stream()
                .map(input -> String.valueOf(input.toAbsolutePath().normalize().getFileName()))
                .toList();
        // A node's folder with a run for each of its cards says more than the runs' own names do.
        if (Set.copyOf(names).size() < names.size()
                || inputs.stream()
                                .map(input -> input.toAbsolutePath().normalize().getParent())
                                .distinct()
                                .count()
                        > 2) {
            names = inputs.stream().map(Path::toString).toList();
        }
        List<RunSummary> named = new ArrayList<>();
        for (RunSummary run : runs) {
            int index = named.size();
            named.add(
                    run.named(names.get(index) + (names.indexOf(names.get(index)) < index ? " #" + (index + 1) : "")));
            if (run.wasCutShort()) {
                System.err.println("warning: " + Text.printable(names.get(index))
                        + " was cut short, so it may lack cases or forks");
            }
        }
        return named;
    }
}
