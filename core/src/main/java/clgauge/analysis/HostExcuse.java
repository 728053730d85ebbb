package clgauge.analysis;

import clgauge.model.Bound;
import clgauge.model.Yardstick;
import clgauge.results.Observation;
import clgauge.results.RunData;
import java.util.List;
import java.util.Optional;

/**
 * What the host's own state says of a series that has got worse.
 *
 * @param suffices whether it explains so much that the driver cannot be blamed
 */
record HostExcuse(boolean suffices, String note) {
    static final HostExcuse NONE = new HostExcuse(false, "");

    /** As many nights on each side as make a steady median. */
    private static final int NIGHTS = 7;

    /** {@code worse} is the least shift that matters. */
    static HostExcuse of(List<RunData> runs, List<Observation> observations, Trend.Finding finding, double worse) {
        int since = finding.since();
        int recent = Math.max(since, runs.size() - NIGHTS);
        if (observations.stream().skip(recent).allMatch(each -> each.quality().disturbed())) {
            return new HostExcuse(true, "it was disturbed on each of the latest nights");
        }
        Observation tonight = observations.get(observations.size() - 1);
        return Optional.ofNullable(tonight.quality().bound())
                .flatMap(Bound::yardstick)
                .flatMap(yardstick -> medianShift(
                        runs.subList(Math.max(0, since - NIGHTS), since), runs.subList(recent, runs.size()), yardstick))
                .filter(shift -> shift.log() > 0 && shift.isNotable())
                // A yardstick follows a case only roughly, so it need not explain all of a large shift.
                .map(shift -> new HostExcuse(
                        finding.shift() - shift.log() <= Math.max(worse, finding.shift() / 3), shift.sentence()))
                .orElse(NONE);
    }

    private static Optional<HostShift> medianShift(List<RunData> before, List<RunData> after, Yardstick yardstick) {
        double[] logs = before.stream()
                .flatMap(earlier ->
                        after.stream().flatMap(later -> HostShift.between(earlier, later, yardstick).stream()))
                .mapToDouble(HostShift::log)
                .toArray();
        return logs.length == 0 ? Optional.empty() : Optional.of(new HostShift(yardstick, Robust.median(logs)));
    }
}
