package clgauge.report.benchmark;

import clgauge.common.Text;
import clgauge.model.Conditions;
import clgauge.model.Figure;
import clgauge.model.Quality;
import clgauge.model.Run;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Says in words how a run's sampling went. */
final class SamplingNotes {
    private SamplingNotes() {}

    /** Returns what a reader must know of one case's figure, or the empty text if all went well. */
    static String of(Figure figure, Run run) {
        Quality quality = figure.quality();
        StringJoiner notes = new StringJoiner("; ");
        if (quality.disturbed()) {
            notes.add("disturbed");
        }
        if (quality.fellShort()) {
            notes.add(figure.forks() == 1 ? "one sample" : "short of " + precision(run));
        }
        if (quality.retaken() > 0) {
            notes.add(quality.retaken() + " retaken");
        }
        return notes.toString();
    }

    private static String precision(Run run) {
        return run.settings().getOrDefault(Run.PRECISION_SETTING, "the precision");
    }

    /** Returns whole sentences about the run's sampling, or none if the run recorded nothing of it. */
    static List<String> summary(Run run, List<Figure> mainRows) {
        List<String> sentences = new ArrayList<>();
        if (run.settings().containsKey(Run.PRECISION_SETTING) && !mainRows.isEmpty()) {
            long fellShort =
                    mainRows.stream().filter(row -> row.quality().fellShort()).count();
            sentences.add(
                    (mainRows.size() - fellShort) + " of " + Text.count(mainRows.size(), "case")
                            + " reached an interval of " + precision(run) + "."
                            + (fellShort == 0 || run.finished() == null
                                    ? ""
                                    : " For the rest the time ran out, which a larger --budget mends, or the host's own speed wandered too far."));
        }
        int retaken = mainRows.stream().mapToInt(row -> row.quality().retaken()).sum();
        if (retaken > 0) {
            sentences.add("Other work or throttling disturbed " + Text.count(retaken, "sample") + ", which "
                    + (retaken == 1 ? "was" : "were") + " set aside and taken again.");
        }
        long disturbed = disturbedCases(mainRows);
        if (disturbed > 0) {
            sentences.add("This run was disturbed: the figures of " + Text.count(disturbed, "case")
                    + " rest on samples that other work or throttling slowed. Measure again on an idle machine.");
        }
        Conditions conditions = run.conditions();
        if (conditions != null && retaken == 0 && disturbed == 0 && conditions.disturbedSamples() > 0) {
            sentences.add("Other work or throttling disturbed " + conditions.disturbedSamples() + " of "
                    + Text.count(conditions.samples(), "sample") + ".");
        }
        return sentences;
    }

    static long disturbedCases(List<Figure> mainRows) {
        return mainRows.stream().filter(row -> row.quality().disturbed()).count();
    }
}
