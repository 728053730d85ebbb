package clgauge.analysis.history;

import clgauge.model.RunSummary;
import clgauge.model.Series;
import clgauge.store.HistoryRules;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where one series of one device stands tonight.
 *
 * @param nights the runs that measured it, oldest first, with {@code values} in {@code unit}
 * @param since the first run of the change
 * @param change of the value, as a fraction; NaN if there is none to give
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

    /** The most urgent first. */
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

    /** The line for {@code history.rules} that makes the present state the expected one. */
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
