package clgauge.cli;

import static java.util.stream.Collectors.toMap;

import clgauge.analysis.compare.Comparison;
import clgauge.analysis.compare.Criteria;
import clgauge.analysis.compare.PairedCase;
import clgauge.common.Durations;
import clgauge.common.ExitStatus;
import clgauge.common.Redaction;
import clgauge.common.Text;
import clgauge.common.UserError;
import clgauge.devices.DeviceLock;
import clgauge.devices.DriverCache;
import clgauge.devices.ThisMachine;
import clgauge.harness.declare.Suite;
import clgauge.harness.plan.JmhArguments;
import clgauge.model.Figure;
import clgauge.model.Run;
import clgauge.model.RunSummary;
import clgauge.model.Series;
import clgauge.opencl.DeviceInfo;
import clgauge.process.Child;
import clgauge.process.Scratch;
import clgauge.report.compare.CompareReport;
import clgauge.report.compare.Contender;
import clgauge.report.compare.PairsReport;
import clgauge.report.html.Html;
import clgauge.report.page.Table;
import clgauge.startup.CacheFiller;
import clgauge.store.FigureSheet;
import clgauge.store.OutputFolder;
import clgauge.store.RunFile;
import clgauge.store.RunFolder;
import clgauge.store.RunReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.concurrent.CompletionException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "versus", description = "Say whether side B is slower than side A, by measuring them in turns.")
final class VersusCommand extends BaseCommand {

    @Parameters(paramLabel = "REGEX, JMH options", description = "Benchmarks to run, with -p for their parameters.")
    List<String> jmhWords = new ArrayList<>();

    @Option(names = "--suite", paramLabel = "NAME", description = "quick, standard (the default) or full.")
    Suite suite = Suite.STANDARD;

    @Option(
            names = "--budget",
            paramLabel = "TIME",
            description = "Stop after this long. Default: a minute for one case, and 15s for each further one.")
    @Nullable
    String budget;

    @Option(
            names = "--startup",
            description =
                    "Compare the start of the --kernel set, as the startup command measures it, in place of benchmarks.")
    boolean startup;

    @Mixin
    ThresholdOption threshold = new ThresholdOption();

    @Mixin
    SideOptions sideOptions = new SideOptions();

    @Mixin
    GateOptions gate = new GateOptions();

    @Mixin
    RunOptions runOptions = new RunOptions();

    @Override
    ExitStatus run() {
        long start = System.nanoTime();
        Criteria criteria = gate.criteria(threshold.fraction());
        List<SideOptions.Choice> choices = sideOptions.choices(startup);
        Duel duel = duel(choices);
        // The first child unpacks JOCL's library, which a second one must not load while it is half written.
        List<DeviceInfo> devices = choices.stream().map(this::device).toList();
        Path folder = runOptions.out != null
                ? OutputFolder.claim(runOptions.out, CompareReport.FILE)
                : OutputFolder.claimUnder(Path.of("results"), "versus", CompareReport.FILE);
        List<RunFolder> runs = List.of(
                open(folder, choices.get(0), devices.get(0), duel), open(folder, choices.get(1), devices.get(1), duel));
        announce(runs, choices);

        Map<Series, PairedCase> pairs;
        long waiting = System.nanoTime();
        List<DeviceLock> locks = devices.stream()
                .collect(toMap(DeviceLock::hardware, device -> device, (first, same) -> first, TreeMap::new))
                .values()
                .stream()
                .map(DeviceOptions::lock)
                .toList();
        try {
            // Waiting for another run to free the device is no part of the budget.
            pairs = duel.measure(runs, criteria.threshold(), start + System.nanoTime() - waiting);
        } catch (CompletionException refused) {
            discardIfRefused(folder, runs);
            throw refused;
        } finally {
            locks.forEach(DeviceLock::close);
        }
        runs.forEach(run -> Html.write(StoredRuns.report(run.path()).page(), run.path()));
        List<List<Figure>> figures =
                runs.stream().map(run -> FigureSheet.RESULTS.read(run.path())).toList();
        RunReader reader = StoredRuns.reader();
        Comparison comparison = Comparison.ofPairs(
                reader.read(runs.get(0).path()).named("A"),
                reader.read(runs.get(1).path()).named("B"),
                pairs,
                criteria);
        CompareReport report = new CompareReport(
                List.of(comparison),
                List.of(),
                side -> Contender.of(
                        side == 0 ? comparison.baseline() : comparison.run(),
                        figures.get(side),
                        OptionalDouble.empty()),
                Comparison::isChoice,
                criteria);
        report.writeCsv(folder);
        PairsReport.writeCsv(folder, pairs);
        publishWithMarkdown(PairsReport.withPlots(report.page(), comparison, pairs), folder.resolve("compare.md"));
        return nameFindings("A", figures.get(0)) + nameFindings("B", figures.get(1)) > 0
                ? ExitStatus.FINDING
                : gate.judge(report)
                        .orWorse(verdict(
                                false,
                                comparison.rows().stream().anyMatch(row -> row.verdict() != Comparison.Verdict.MISSING)
                                        || gate.gate));
    }

    private Duel duel(List<SideOptions.Choice> choices) {
        Duration allowed = budget == null ? null : Durations.parse(budget);
        if (startup && (!sideOptions.hasOwnPrograms() || !jmhWords.isEmpty())) {
            throw new UserError(
                    "--startup takes a set from --kernel, or from --kernel-a and --kernel-b, and no benchmark or option of JMH's");
        }
        return startup
                ? new StartupDuel(choices, allowed, runOptions.devices.timeoutOr(CacheFiller.USUAL_DEADLINE))
                : new BenchmarkDuel(
                        new JmhArguments(jmhWords), suite, sideOptions, choices, allowed, runOptions.devices.timeout());
    }

    /** A side that is refused takes its own folder away. The rest goes too, so that the same {@code --out} serves once it is mended. */
    private static void discardIfRefused(Path folder, List<RunFolder> runs) {
        if (runs.stream().anyMatch(run -> !Files.exists(run.path()))) {
            Stream.of("a", "b", CompareReport.FILE).map(folder::resolve).forEach(Scratch::delete);
            folder.toFile().delete();
        }
    }

    private DeviceInfo device(SideOptions.Choice choice) {
        DeviceOptions options = runOptions.devices.choosing(choice.device());
        try (Child child = new Child(choice.environment().with(DriverCache.WARM), List.of())) {
            List<DeviceInfo> found = options.select(options.discover(child));
            if (found.size() > 1) {
                throw new UserError("'" + options.device + "' names " + found.size() + " devices, and a side has one");
            }
            return found.get(0);
        } catch (UserError e) {
            throw new UserError(e.status(), "side " + choice.name() + ": " + Text.message(e));
        }
    }

    private RunFolder open(Path folder, SideOptions.Choice choice, DeviceInfo device, Duel duel) {
        RunOptions.Plan plan = duel.plan(SideOptions.recordable(arguments()), choice);
        List<String> launcher =
                new ArrayList<>(choice.environment().variables().isEmpty() ? List.of() : List.of("env"));
        choice.recordableVariables().forEach((name, value) -> {
            launcher.add(name + "=" + value);
            // Two hidden values may differ, so they must not read the same.
            plan.settings().put(name, value.equals(Redaction.HIDDEN) ? "set for " + choice.name() : value);
        });
        Optional.of(choice.programs().get(0).options())
                .filter(options -> !options.isEmpty())
                .ifPresent(options -> plan.settings().put("build options", options));
        if (!choice.unmatched().isEmpty()) {
            plan.settings()
                    .put(
                            startup ? "only in this side's totals" : "not built, as only this side has them",
                            String.join(", ", choice.unmatched()));
        }
        plan.settings().put("position", device.position());
        return new RunFolder(
                folder.resolve(choice.name().toLowerCase(Locale.ROOT)),
                runOptions.describe(
                        plan,
                        false,
                        ThisMachine.describe(runOptions.machine),
                        device,
                        choice.environment().variables()),
                launcher);
    }

    private static void announce(List<RunFolder> runs, List<SideOptions.Choice> choices) {
        List<RunSummary> sides = IntStream.range(0, runs.size())
                .mapToObj(index -> {
                    Run run = RunFile.read(runs.get(index).path());
                    System.err.println("Side " + choices.get(index).name() + ": "
                            + Text.printable(run.device().label()));
                    return new RunSummary(choices.get(index).name(), run, run.facts(), Map.of());
                })
                .toList();
        Table differences = CompareReport.environments(sides);
        System.err.print(
                differences.isEmpty()
                        ? "Nothing differs between the sides, so this measures only the noise.\n"
                        : differences.text());
    }

    /** Returns how many there are. */
    private static int nameFindings(String side, List<Figure> figures) {
        List<Figure> findings =
                figures.stream().filter(figure -> figure.status().isFinding()).toList();
        findings.forEach(figure -> System.out.println(Text.printable("Side " + side + " " + Text.word(figure.status())
                + " in " + figure.series().label() + ": " + Text.firstLine(figure.detail()) + "\n    Repeat it: "
                + figure.repeat())));
        return findings.size();
    }
}
