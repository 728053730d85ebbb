package clgauge.cli;

import clgauge.analysis.compare.PairedCase;
import clgauge.common.UserError;
import clgauge.harness.Harness;
import clgauge.harness.PairLoop;
import clgauge.harness.Sampling;
import clgauge.harness.Side;
import clgauge.harness.declare.Suite;
import clgauge.harness.plan.JmhArguments;
import clgauge.harness.plan.PlannedCase;
import clgauge.harness.plan.Planner;
import clgauge.model.Series;
import clgauge.programs.SourceProgram;
import clgauge.store.RunFolder;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Has the sides of {@code versus} run benchmarks. */
final class BenchmarkDuel implements Duel {
    /** One case gets a minute from the start of the command, less what the reports take. */
    private static final Duration FIRST_CASE_BUDGET = Duration.ofSeconds(56);

    /** Further cases share the first one's processes, so each needs much less. */
    private static final Duration FURTHER_CASE_BUDGET = Duration.ofSeconds(15);

    private final JmhArguments jmh;
    private final Suite suite;
    private final List<SideOptions.Choice> choices;
    private final List<PlannedCase> cases;
    private final Sampling.Pairs sampling;
    private final @Nullable Duration timeout;

    BenchmarkDuel(
            JmhArguments jmh,
            Suite suite,
            SideOptions options,
            List<SideOptions.Choice> choices,
            @Nullable Duration budget,
            @Nullable Duration timeout) {
        if (Sampling.needsForks(jmh.options())
                || jmh.options().getOutput().hasValue()
                || JmhArguments.resultFile(jmh.options()).isPresent()) {
            throw new UserError(
                    "versus keeps both sides alive and writes a folder for each, so it cannot take -f, -wf, -t, -prof, -jvm, -jvmArgs, -o, -rf or -rff");
        }
        this.jmh = jmh;
        this.suite = suite;
        this.choices = choices;
        this.timeout = timeout;
        cases = new Planner(
                        jmh,
                        options.hasOwnPrograms()
                                ? choices.get(0).programs().stream()
                                        .map(SourceProgram::name)
                                        .toList()
                                : List.of())
                .plan(suite);
        sampling = new Sampling.Pairs(
                budget != null ? budget : FIRST_CASE_BUDGET.plus(FURTHER_CASE_BUDGET.multipliedBy(cases.size() - 1L)));
    }

    @Override
    public RunOptions.Plan plan(List<String> command, SideOptions.Choice side) {
        return BenchmarkCommand.plan(command, suite, sampling, cases, side.programs());
    }

    @Override
    public Map<Series, PairedCase> measure(List<RunFolder> runs, double threshold, long start) {
        try (Side a = side(runs.get(0), choices.get(0));
                Side b = side(runs.get(1), choices.get(1))) {
            PairLoop loop = new PairLoop(List.of(a, b), threshold, sampling.budget(), start);
            loop.prepare();
            Map<Series, PairedCase> pairs = loop.measure();
            Stream.of(a, b).parallel().forEach(Side::finish);
            runs.get(0).finish(a.conditions());
            runs.get(1).finish(b.conditions());
            return pairs;
        }
    }

    private Side side(RunFolder run, SideOptions.Choice choice) {
        return new Side(new Harness(run, jmh, cases, choice.programs(), sampling, timeout), choice.environment());
    }
}
