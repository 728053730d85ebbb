package clgauge.report.compare;

import static java.util.Objects.requireNonNull;

import clgauge.analysis.compare.Comparison;
import clgauge.analysis.compare.Criteria;
import clgauge.analysis.interval.Estimate;
import clgauge.common.Launcher;
import clgauge.common.Text;
import clgauge.model.Observation;
import clgauge.model.Run;
import clgauge.model.RunKind;
import clgauge.model.RunSummary;
import clgauge.model.Series;
import clgauge.report.page.Table;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Suggests the commands that would give a gate the evidence that it lacks. */
final class GateAdvice {
    /** Intervals of this share of the tolerance leave room for each other and for some true difference. */
    private static final double SHARE_OF_TOLERANCE = 0.25;

    /** One sample shows no spread, so such a case is taken to vary by this much. */
    private static final double GUESSED_SPREAD = 0.05;

    /** A few forks can agree by luck, so the advice never asks for fewer than this. */
    private static final int LEAST_FORKS = 5;

    /** A very noisy case could ask for any number of forks, and the advice must stay practical. */
    private static final int MOST_FORKS = 200;

    /** A very noisy case could also ask for any budget, so the advice stops at this one. */
    private static final double LONGEST_MINUTES = 120;

    /** These say how long to sample, or name files that a second run must not overwrite. */
    private static final Set<String> REPLACED_OPTIONS =
            Set.of("--out", "--budget", "--precision", "-f", "-o", "-rf", "-rff");

    private static final Pattern ASKS_FOR_FORKS = Pattern.compile("-(f|wf|t|prof|jvm\\w*)(\\d*|=.*)");

    private GateAdvice() {}

    /** Returns a row for each run that should be measured again, or none if no case is unsettled. */
    static Table of(Comparison comparison, Criteria criteria) {
        Table table = new Table("run", "measure it again with");
        List<Series> unsettled = comparison.rows().stream()
                .filter(row -> row.gate() == Comparison.Gate.UNSETTLED)
                .map(Comparison.Row::series)
                .toList();
        Run info = comparison.baseline().info();
        if (info != null && comparison.isOfPairs() && !unsettled.isEmpty()) {
            // Four times the time halves an interval.
            List<String> words = commandToRepeat(info);
            words.addAll(List.of("--budget", (4 * info.duration().toSeconds() / 60 + 1) + "m"));
            table.add("both sides", Text.command(words));
            return table;
        }
        double precision = SHARE_OF_TOLERANCE * criteria.tolerance();
        double baselineNeeds = growth(comparison.baseline(), unsettled, precision);
        double runNeeds = growth(comparison.run(), unsettled, precision);
        boolean baselineUnfit = unsettled.stream().anyMatch(series -> {
            Observation before =
                    requireNonNull(comparison.baseline().observations().get(series));
            return before.quality().disturbed()
                    || requireNonNull(comparison.run().observations().get(series))
                            .wasEditedSince(before);
        });
        // If both are narrow already, the cause is the host's state or a slowdown near the tolerance, and both need
        // renewing.
        boolean both = !unsettled.isEmpty() && baselineNeeds <= 1 && runNeeds <= 1 && !baselineUnfit;
        double wanted = both ? precision / 2 : precision;
        if (both || baselineUnfit || baselineNeeds > 1) {
            table.add(comparison.baseline().name(), command(comparison.baseline(), unsettled, wanted));
        }
        if (both || runNeeds > 1) {
            table.add(comparison.run().name(), command(comparison.run(), unsettled, wanted));
        }
        return table;
    }

    /** Says how many times more samples the widest of these cases needs. */
    private static double growth(RunSummary run, List<Series> cases, double precision) {
        return observations(run, cases)
                .mapToDouble(each -> (double) samplesNeeded(each, precision) / Math.max(1, each.forks()))
                .max()
                .orElse(0);
    }

    private static Stream<Observation> observations(RunSummary run, List<Series> cases) {
        return cases.stream().map(series -> requireNonNull(run.observations().get(series)));
    }

    private static int samplesNeeded(Observation observation, double precision) {
        return Estimate.samplesFor(
                Double.isNaN(observation.spread()) ? GUESSED_SPREAD : observation.spread(), precision, MOST_FORKS);
    }

    /** Repeats the whole run, since a gate fails on any case that a run leaves out. */
    private static String command(RunSummary run, List<Series> cases, double precision) {
        int forks = Math.max(
                LEAST_FORKS,
                observations(run, cases)
                        .mapToInt(each -> samplesNeeded(each, precision))
                        .max()
                        .orElse(0));
        Run info = run.info();
        if (info == null) {
            return "its own JMH command, with -f " + forks + " -rf json";
        }
        List<String> words = commandToRepeat(info);
        boolean wouldUseRounds = info.settings().containsKey(Run.PRECISION_SETTING)
                || (info.kind() == RunKind.BENCHMARKS
                        && info.command().stream().noneMatch(ASKS_FOR_FORKS.asMatchPredicate()));
        if (wouldUseRounds) {
            double minutes = (double) info.duration().toSeconds()
                    / 60
                    * (info.settings().containsKey(Run.PRECISION_SETTING)
                            ? Math.max(2, growth(run, cases, precision))
                            : 1);
            words.addAll(List.of(
                    "--precision", Text.significant(Math.max(0.1, 100 * precision), 2) + "%",
                    "--budget", (long) Math.ceil(Math.clamp(minutes, 1, LONGEST_MINUTES)) + "m"));
        } else if (info.kind() == RunKind.BENCHMARKS) {
            words.addAll(List.of("-f", Integer.toString(forks)));
        }
        return Text.command(words);
    }

    private static List<String> commandToRepeat(Run info) {
        List<String> words = new ArrayList<>(Launcher.words());
        for (Iterator<String> given = info.command().iterator(); given.hasNext(); ) {
            String word = given.next();
            if (!REPLACED_OPTIONS.contains(word.split("=", 2)[0]) && !word.matches("-f\\d+")) {
                words.add(word);
            } else if (REPLACED_OPTIONS.contains(word) && given.hasNext()) {
                given.next();
            }
        }
        return words;
    }
}
