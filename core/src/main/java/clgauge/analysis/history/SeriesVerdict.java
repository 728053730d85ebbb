package clgauge.analysis.history;

import clgauge.model.RunSummary;
import clgauge.model.Series;
import clgauge.store.HistoryRules;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Holds tonight's verdict on one series of one device.
 *
 * @param since is the first run of the change
 * @param change is the value's change as a fraction, or NaN if there is none to give
 * @param nights are the runs that measured it, oldest first, and {@code values} are their figures in {@code unit}
 */
@SuppressWarnings("ArrayRecordComponent")
public record SeriesVerdict(
        Series series,
        RunSummary latest,
        Status status,
        @Nullable RunSummary lastGood,
        @Nullable RunSummary since,
        double change,
        String detail,
        List<RunSummary> nights,
        double[] values,
        String unit) {

    /** Lists the statuses with the most urgent first. */
    public enum Status {
        REGRESSED,
        BROKEN,
        SUSPECT,
        IMPROVED,
        INSUFFICIENT,
        STABLE;

        public boolean failsGate() {
            return this == REGRESSED || this == BROKEN;
        }
    }

    /** Returns the line for {@code history.rules} that makes the present state the expected one. */
    public String acceptLine() {
        return status.failsGate() && since != null
                ? HistoryRules.line("accept", acceptFrom(since).name(), series.name())
                : "";
    }

    /** After a creep the present level began later than the trouble did, and only the newest run is sure to be on it. */
    private RunSummary acceptFrom(RunSummary first) {
        int index = nights.indexOf(first);
        boolean oneStep = status == Status.BROKEN
                || Math.abs(Math.log(values[values.length - 1] / values[index])) < Math.abs(Math.log1p(change)) / 4;
        return oneStep ? first : nights.get(Math.max(index, nights.size() - Levels.SHORTEST));
    }
}
