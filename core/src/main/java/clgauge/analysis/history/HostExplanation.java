package clgauge.analysis.history;

import clgauge.analysis.compare.HostShift;
import clgauge.analysis.interval.Robust;
import clgauge.model.Bound;
import clgauge.model.Observation;
import clgauge.model.RunSummary;
import clgauge.model.Yardstick;
import java.util.List;
import java.util.Optional;

/**
 * Holds what the host's own state says of a series that has got worse.
 *
 * @param suffices is true if it explains so much that the driver cannot be blamed
 */
record HostExplanation(boolean suffices, String note) {
    static final HostExplanation NONE = new HostExplanation(false, "");

    /** This many nights on each side of the change make a steady median. */
    private static final int NIGHTS = 7;

    /** {@code worse} is the least shift that matters. */
    static HostExplanation of(
            List<RunSummary> runs, List<Observation> observations, Trend.Verdict finding, double worse) {
        int since = finding.since();
        int recent = Math.max(since, runs.size() - NIGHTS);
        if (observations.stream().skip(recent).allMatch(each -> each.quality().disturbed())) {
            return new HostExplanation(true, "it was disturbed on each of the latest nights");
        }
        Observation tonight = observations.getLast();
        return Optional.ofNullable(tonight.quality().bound())
                .flatMap(Bound::yardstick)
                .flatMap(yardstick -> medianShift(
                        runs.subList(Math.max(0, since - NIGHTS), since), runs.subList(recent, runs.size()), yardstick))
                .filter(shift -> shift.log() > 0 && shift.isNotable())
                // A yardstick follows a case only roughly, so it need not explain all of a large shift.
                .map(shift -> new HostExplanation(
                        finding.shift() - shift.log() <= Math.max(worse, finding.shift() / 3), shift.sentence()))
                .orElse(NONE);
    }

    private static Optional<HostShift> medianShift(
            List<RunSummary> before, List<RunSummary> after, Yardstick yardstick) {
        double[] logs = before.stream()
                .flatMap(earlier ->
                        after.stream().flatMap(later -> HostShift.between(earlier, later, yardstick).stream()))
                .mapToDouble(HostShift::log)
                .toArray();
        return logs.length == 0 ? Optional.empty() : Optional.of(new HostShift(yardstick, Robust.median(logs)));
    }
}
