package clgauge.cli;

import static java.util.stream.Collectors.toSet;

import clgauge.analysis.compare.Comparison;
import clgauge.analysis.compare.Criteria;
import clgauge.analysis.fleet.Fleet;
import clgauge.common.ExitStatus;
import clgauge.common.Text;
import clgauge.common.UserError;
import clgauge.model.Figure;
import clgauge.model.RunSummary;
import clgauge.report.compare.CompareReport;
import clgauge.store.FigureSheet;
import clgauge.store.RunReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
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
            description = "Run folders, or JMH's JSON, CSV or SCSV files. The first is the baseline.")
    List<Path> inputs = new ArrayList<>();

    @Option(
            names = "--gate",
            description =
                    "Status 1 if a case is worse, newly failing or no longer measured; 2 if a case does not rule out a slowdown of the tolerance.")
    boolean gate;

    @Option(
            names = "--tolerance",
            paramLabel = "PERCENT",
            description = "The slowdown that each case must rule out to pass the gate. Default: 25%%.")
    @Nullable
    String tolerance;

    @Mixin
    JudgeOptions options = new JudgeOptions();

    @Override
    ExitStatus run() {
        if (inputs.size() < 2) {
            throw new UserError("compare needs at least two runs or JMH files: the baseline, then the others");
        }
        Criteria criteria = new Criteria(
                options.threshold(), tolerance == null ? Criteria.USUAL.tolerance() : Text.fraction(tolerance));
        if (criteria.tolerance() == 0) {
            throw new UserError("--tolerance must be above 0%, or no interval could pass");
        }
        CompareReport report = compare(inputs, criteria, () -> options.claimFolder("compare", CompareReport.FILE));
        Set<Comparison.Gate> outcomes =
                report.comparisons().stream().map(Comparison::gate).collect(toSet());
        if (gate && outcomes.contains(Comparison.Gate.FAILS)) {
            System.err.println("The gate fails: a case is worse, newly failing or no longer measured.");
            return ExitStatus.FINDING;
        } else if (gate && outcomes.contains(Comparison.Gate.UNSETTLED)) {
            String advice = report.gateAdvice();
            throw new UserError("too little evidence for the gate"
                    + (advice.isEmpty()
                            ? ": the baseline was cut short, or the runs have no figure in common"
                            : ".\n" + advice.strip()));
        }
        return ExitStatus.OK;
    }

    /** Compares with the first input, and writes every output. */
    static CompareReport compare(List<Path> inputs, Criteria criteria, Supplier<Path> claimFolder) {
        List<RunSummary> runs = read(inputs);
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
    private static List<RunSummary> read(List<Path> inputs) {
        RunReader reader = StoredRuns.reader();
        List<RunSummary> runs = inputs.parallelStream().map(reader::read).toList();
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
                System.err.println(
                        "warning: " + Text.printable(run.name()) + " was cut short, so it may lack cases or forks");
            }
        }
        return named;
    }
}
