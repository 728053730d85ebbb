package clgauge.stress.records;

import static java.util.stream.Collectors.toMap;

import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Function;

/**
 * Holds what one pattern or load did in a stretch of a burn-in.
 *
 * @param at is the end of the stretch, in seconds since the burn-in began
 * @param passes counts how often it covered all the memory, and is 0 for a load
 * @param work is in bytes read and written, or for the arithmetic load in operations
 * @param seconds is the time that the work took, or for retention the shortest rest
 */
public record Activity(Kind kind, String name, double at, double passes, double work, double seconds)
        implements Serializable {
    public static final String RETENTION = "retention";

    public enum Kind {
        PATTERN,
        RETENTION,
        ARITHMETIC,
        LINK
    }

    /** Adds a later stretch of the same activity. */
    public Activity plus(Activity later) {
        return new Activity(
                kind,
                name,
                later.at,
                passes + later.passes,
                work + later.work,
                kind != Kind.RETENTION
                        ? seconds + later.seconds
                        : passes == 0 ? later.seconds : Math.min(seconds, later.seconds));
    }

    /** Every activity is first recorded as idle, so that the records name those that never got their turn. */
    public static Activity idle(Kind kind, String name) {
        return new Activity(kind, name, 0, 0, 0, 0);
    }

    /** Returns whether a pattern finished a turn on some memory, or a load a batch. */
    public boolean ran() {
        return (kind == Kind.PATTERN || kind == Kind.RETENTION) ? passes > 0 : work > 0;
    }

    /** Returns the rate in {@link #unit}, or NaN if there is none. */
    public double rate() {
        return work == 0 ? Double.NaN : work / seconds / 1e9;
    }

    public String unit() {
        return kind == Kind.ARITHMETIC ? "GFLOP/s" : "GB/s";
    }

    /** Returns each activity's sum, in the order of their first rows. */
    public static List<Activity> totals(List<Activity> timeline) {
        return List.copyOf(timeline.stream()
                .collect(toMap(Activity::name, Function.identity(), Activity::plus, LinkedHashMap::new))
                .values());
    }
}
