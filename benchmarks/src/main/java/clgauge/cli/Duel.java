package clgauge.cli;

import clgauge.analysis.compare.PairedCase;
import clgauge.model.Series;
import clgauge.store.RunFolder;
import java.util.List;
import java.util.Map;

/** Stands for what {@code versus} has its two sides do. */
interface Duel {
    /** Returns what one side's {@code run.json} begins with. Its settings may be added to. */
    RunOptions.Plan plan(List<String> command, SideOptions.Choice side);

    /**
     * Measures, and finishes both runs. The budget counts from {@code start}, a reading of {@link System#nanoTime}.
     *
     * @throws CompletionException with nothing measured, if a side has no program that compiles
     */
    Map<Series, PairedCase> measure(List<RunFolder> runs, double threshold, long start);
}
