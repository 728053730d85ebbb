package clgauge.analysis.history;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;

import clgauge.analysis.interval.Robust;
import clgauge.common.Text;
import clgauge.model.RunSummary;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Holds the age of one device's newest run, and the usual gap between its runs.
 *
 * @param usualGap is null if there are too few runs to tell
 */
public record Freshness(
        String deviceIdentity, Duration age, @Nullable Duration usualGap) {
    /** A job that runs on working days rests for three gaps each weekend. */
    private static final int GAPS_TO_BE_OVERDUE = 4;

    /** Runs that follow each other within the hour were made by hand or by one job, and show no rhythm. */
    private static final Duration LEAST_GAP = Duration.ofHours(1);

    /** Where the runs show no rhythm, only a long silence suggests that their job has stopped. */
    private static final Duration WITHOUT_RHYTHM = Duration.ofDays(30);

    /** Only the latest gaps count, so that the usual gap follows a change of schedule. */
    private static final int RECENT_GAPS = 30;

    /** {@code times} gives each run's time by its name. */
    public static List<Freshness> of(List<RunSummary> runs, Map<String, Instant> times, Instant now) {
        List<Freshness> all = new ArrayList<>();
        runs.stream()
                .collect(groupingBy(
                        RunSummary::deviceIdentity,
                        LinkedHashMap::new,
                        Collectors.mapping(run -> requireNonNull(times.get(run.name())), toCollection(TreeSet::new))))
                .forEach((device, own) -> all.add(of(device, List.copyOf(own.descendingSet()), now)));
        return all;
    }

    private static Freshness of(String device, List<Instant> newestFirst, Instant now) {
        double[] gaps = IntStream.range(1, newestFirst.size())
                .mapToObj(i -> Duration.between(newestFirst.get(i), newestFirst.get(i - 1)))
                .filter(gap -> gap.compareTo(LEAST_GAP) >= 0)
                .limit(RECENT_GAPS)
                .mapToDouble(Duration::toSeconds)
                .toArray();
        Duration age = Duration.between(newestFirst.getFirst(), now);
        return new Freshness(
                device,
                age.isNegative() ? Duration.ZERO : age,
                gaps.length < 2 ? null : Duration.ofSeconds((long) Robust.median(gaps)));
    }

    public boolean isOverdue() {
        return age.compareTo(usualGap == null ? WITHOUT_RHYTHM : usualGap.multipliedBy(GAPS_TO_BE_OVERDUE)) > 0;
    }

    public String sentence() {
        return "The newest run" + (deviceIdentity.isEmpty() ? "" : " of " + deviceIdentity) + " is " + words(age)
                + " old"
                + (usualGap == null ? "" : ", and runs come about " + words(usualGap) + " apart")
                + (isOverdue() ? ": the job that makes them seems to have stopped." : ".");
    }

    private static String words(Duration time) {
        long hours = Math.round((double) time.toMinutes() / 60);
        return hours < 1
                ? "under an hour"
                : hours < 20 ? Text.count(hours, "hour") : Text.count(Math.round(hours / 24.0), "day");
    }
}
