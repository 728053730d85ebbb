package clgauge.cli;

import clgauge.analysis.compare.Comparison;
import clgauge.analysis.compare.Criteria;
import clgauge.analysis.fleet.Fleet;
import clgauge.common.Text;
import clgauge.common.UserError;
import clgauge.model.Observation;
import clgauge.model.RunKind;
import clgauge.model.RunSummary;
import clgauge.report.compare.CompareReport;
import clgauge.report.compare.Contender;
import clgauge.store.FigureSheet;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads and names the runs of a comparison. Beside runs of benchmarks, one of stress only adds its device's usable capacity. */
final class ComparedRuns {
    private final List<Path> paths = new ArrayList<>();
    private final List<RunSummary> runs;
    private final List<RunSummary> capacities = new ArrayList<>();
    private final boolean withReferences;

    ComparedRuns(List<Path> inputs, boolean withReferences) {
        this.withReferences = withReferences;
        List<Path> all = Stream.concat(
                        inputs.stream(), withReferences ? ReferenceRuns.unpack().stream() : Stream.<Path>empty())
                .toList();
        List<RunSummary> read =
                all.parallelStream().map(StoredRuns.reader()::read).toList();
        if (withReferences && !isOf(RunKind.BENCHMARKS, read.getFirst())) {
            throw new UserError(
                    "--reference needs the folder of a run of benchmarks first, and " + all.getFirst() + " is not one");
        }
        boolean stressAddsCapacity = isOf(RunKind.BENCHMARKS, read.getFirst());
        List<RunSummary> compared = new ArrayList<>();
        for (int index = 0; index < all.size(); index++) {
            RunSummary run = read.get(index);
            if (!stressAddsCapacity || !isOf(RunKind.STRESS, run)) {
                paths.add(all.get(index));
                compared.add(run);
            } else if (read.stream()
                    .anyMatch(other -> isOf(RunKind.BENCHMARKS, other)
                            && other.deviceIdentity().equals(run.deviceIdentity()))) {
                capacities.add(run);
            } else {
                throw new UserError(
                        all.get(index) + " is a stress run of a device that none of the benchmark runs measured");
            }
        }
        if (compared.size() < 2) {
            throw new UserError(
                    "compare needs a second run of benchmarks, or --reference; a stress run only adds its device's capacity");
        }
        runs = named(paths, compared);
    }

    private static boolean isOf(RunKind kind, RunSummary run) {
        return run.info() != null && run.info().kind() == kind;
    }

    CompareReport report(Criteria criteria) {
        return new CompareReport(
                runs.parallelStream()
                        .skip(1)
                        .map(run -> Comparison.of(runs.getFirst(), run, criteria))
                        .toList(),
                withReferences ? List.of() : Fleet.among(runs, criteria.threshold()),
                this::contender,
                // A reference is someone else's card, even if it is the same model.
                comparison -> withReferences || comparison.isChoice(),
                criteria);
    }

    /** Reads all of a run's results, since the scorecard needs metrics that are not compared. A reference shows only the user's cases, so that their rows match. */
    private Optional<Contender> contender(int index) {
        RunSummary run = runs.get(index);
        Path folder = paths.get(index);
        return Contender.of(
                run,
                run.info() != null && Files.exists(FigureSheet.RESULTS.in(folder))
                        ? FigureSheet.RESULTS.read(folder).stream()
                                .filter(row -> !ReferenceRuns.holds(folder)
                                        || runs.getFirst().observations().containsKey(row.series()))
                                .toList()
                        : List.of(),
                capacities.stream()
                        .filter(stress -> stress.deviceIdentity().equals(run.deviceIdentity()))
                        .flatMap(stress -> stress.observations().values().stream())
                        .filter(Observation::isOk)
                        .mapToDouble(Observation::value)
                        .max());
    }

    /** Names each run by as little of its path as tells them apart. */
    static List<RunSummary> named(List<Path> inputs, List<RunSummary> runs) {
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
            names = inputs.stream()
                    .map(input -> ReferenceRuns.holds(input) ? String.valueOf(input.getFileName()) : input.toString())
                    .toList();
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
