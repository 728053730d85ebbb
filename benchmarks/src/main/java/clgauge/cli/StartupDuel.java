package clgauge.cli;

import clgauge.analysis.compare.PairedCase;
import clgauge.model.Run;
import clgauge.model.RunKind;
import clgauge.model.Series;
import clgauge.process.QuietCompiler;
import clgauge.startup.SetPairs;
import clgauge.startup.SetRun;
import clgauge.startup.records.SetSeries;
import clgauge.store.RunFolder;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Has the sides of {@code versus} start a set of programs. */
record StartupDuel(
        List<SideOptions.Choice> choices, @Nullable Duration budget, Duration deadline) implements Duel {
    @Override
    public RunOptions.Plan plan(List<String> command, SideOptions.Choice side) {
        Map<String, String> settings = SetRun.settings(side.set());
        settings.put(Run.METHOD_SETTING, Run.PAIRS_METHOD);
        return new RunOptions.Plan(RunKind.STARTUP, command, settings, SetSeries.declarations());
    }

    @Override
    public Map<Series, PairedCase> measure(List<RunFolder> runs, double threshold, long start) {
        QuietCompiler.engage();
        try (SetRun a = side(runs.get(0), choices.get(0));
                SetRun b = side(runs.get(1), choices.get(1))) {
            Map<Series, PairedCase> pairs = new SetPairs(List.of(a, b), start).measure(threshold, budget);
            runs.get(0).finish(a.conditions());
            runs.get(1).finish(b.conditions());
            return pairs;
        }
    }

    private SetRun side(RunFolder run, SideOptions.Choice choice) {
        return new SetRun(
                run, choice.set(), choice.arguments(), choice.environment(), deadline, Double.POSITIVE_INFINITY);
    }
}
