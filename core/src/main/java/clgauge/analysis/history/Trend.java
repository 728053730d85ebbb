package clgauge.analysis.history;

import clgauge.analysis.interval.Robust;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.regression.SimpleRegression;
import org.jspecify.annotations.Nullable;

/**
 * Judges one series as of tonight. Values are logarithms, signed so that more is worse.
 *
 * <p>The reference is the oldest level, not last night's, so creep adds up and a regression stays one. It moves only to
 * a level that someone accepted, or to a better one that has lasted.
 */
final class Trend {
    /** {@code since} is a night's index; {@code shift} is the distance from the reference. */
    record Verdict(SeriesVerdict.Status status, int since, double shift) {}

    /** A step needs a level on each side of it, and a level takes three nights. */
    static final int LEAST_NIGHTS = 6;

    /** This applies to each series on each night. Fifty series then raise a false alarm about once a year. */
    private static final double FALSE_ALARM_SIGNIFICANCE = 1e-6;
    /** This is stricter, since the recent nights that a sharp step is measured from may happen to be good ones. */
    private static final double SHARP_STEP_SIGNIFICANCE = 1e-10;
    /** This can be lenient, since it only decides which night a change that is already certain began on. */
    private static final double ONSET_SIGNIFICANCE = 5e-3;
    /** A series that spikes on more of its nights than this is flipping between levels. */
    private static final double MOST_SPIKE_SHARE = 0.125;

    /** A better level must last this long to become the reference, or the end of a good spell would be a regression. */
    private static final int NIGHTS_TO_RAISE_THE_BAR = 20;

    /** An improvement needs no action, so after this many nights its series is simply stable again. */
    private static final int NIGHTS_OF_NEWS = 30;

    /** Hosts age and wander by a few percent, so a slope must add up to more than a step has to. */
    private static final double CREEP_THRESHOLDS = 2;

    /** A slope's height is taken from the median of this many nights at each end, so one odd night cannot set it. */
    private static final int ENDS = 5;

    /** A suspect does not fail the gate, so it is enough that noise seldom reaches this far. */
    private static final double SUSPECT_SIGMAS = 3;

    /** A verdict that rests on one night needs a distance that noise practically never gives. */
    private static final double LARGE_SIGMAS = 5;

    /** A recheck shares its night's host, so it confirms only a change well beyond a host's wandering. */
    private static final double LARGE_CHANGE = Math.log(1.1);

    private final double[] values;
    private final double[] rechecks;
    private final int nights;
    private final double worse;
    private final double leastNoise;
    private final Levels levels;
    private final double[] residuals;
    private final Noise nightly;

    /**
     * Judges the last of {@code values} against the nights before it.
     *
     * @param rechecks holds a second measurement from each night, or NaN
     * @param accepted is the night that the reference starts at
     * @param worse is the least shift that matters
     */
    static Verdict judge(double[] values, double[] rechecks, int accepted, double worse, double leastNoise) {
        if (values.length < LEAST_NIGHTS) {
            return new Verdict(SeriesVerdict.Status.INSUFFICIENT, -1, Double.NaN);
        }
        Verdict plain = new Trend(values, rechecks, accepted, worse, leastNoise).judge(accepted);
        // Only the plain series shows one that has come to rest on its worse level.
        return plain.status() == SeriesVerdict.Status.REGRESSED
                ? plain
                : TwoLevels.offsets(values, accepted, leastNoise)
                        .map(offset -> new Trend(
                                        DoubleStream.of(values)
                                                .map(value -> value - offset.applyAsDouble(value))
                                                .toArray(),
                                        DoubleStream.of(rechecks)
                                                .map(value -> value - offset.applyAsDouble(value))
                                                .toArray(),
                                        accepted,
                                        worse,
                                        leastNoise)
                                .judge(accepted))
                        .orElse(plain);
    }

    private Trend(double[] values, double[] rechecks, int accepted, double worse, double leastNoise) {
        this.values = values;
        this.rechecks = rechecks;
        this.nights = values.length;
        this.worse = worse;
        this.leastNoise = leastNoise;
        this.levels = new Levels(values, accepted, leastNoise);
        this.residuals = levels.residuals();
        this.nightly = Noise.of(residuals, leastNoise);
    }

    private Verdict judge(int accepted) {
        int start = accepted;
        @Nullable Verdict improvement = null;
        for (int cut : levels.startsAfter(accepted)) {
            int end = levels.endOf(cut);
            Reference before = new Reference(start, cut);
            double shift = levels.at(cut) - before.level;
            if (-shift > worse
                    && nightly.cannotExplain(-shift, cut - start, end - cut, FALSE_ALARM_SIGNIFICANCE)
                    && before.isLeftForGood(end, shift)) {
                improvement = end == nights && end - cut <= NIGHTS_OF_NEWS
                        ? new Verdict(SeriesVerdict.Status.IMPROVED, cut, shift)
                        : null;
                start = end - cut >= NIGHTS_TO_RAISE_THE_BAR ? cut : start;
            }
        }
        for (int cut : levels.startsAfter(start)) {
            // The recent nights are a reference too, so that a long history's slow wandering hides no sharp step.
            for (int from : new TreeSet<>(List.of(start, Math.max(start, cut - 2 * NIGHTS_TO_RAISE_THE_BAR)))) {
                Reference reference = new Reference(from, cut);
                if (hasRegressedFrom(reference, from == start ? FALSE_ALARM_SIGNIFICANCE : SHARP_STEP_SIGNIFICANCE)) {
                    return new Verdict(SeriesVerdict.Status.REGRESSED, cut, levels.at(nights - 1) - reference.level);
                }
            }
        }
        int from = start;
        Verdict latest = latestNights(start, improvement);
        return improvement != null ? latest : creep(from).orElse(latest);
    }

    /** A creep that was under way from the first night leaves no level to measure from, but it does leave a slope. */
    private Optional<Verdict> creep(int start) {
        int count = nights - start;
        if (count < NIGHTS_TO_RAISE_THE_BAR) {
            return Optional.empty();
        }
        double[] clean = levels.clean(start, nights);
        SimpleRegression line = new SimpleRegression();
        IntStream.range(0, count).forEach(night -> line.addData(night, clean[night]));
        Noise noise = Noise.of(
                IntStream.range(0, count)
                        .mapToDouble(night -> clean[night] - line.predict(night))
                        .toArray(),
                leastNoise);
        // The line must be borne out at both ends, or a regression that has been mended would count.
        double shift = Math.min(
                line.getSlope() * (count - 1),
                Robust.median(clean, count - ENDS, count) - Robust.median(clean, 0, ENDS));
        boolean isCreep = shift > CREEP_THRESHOLDS * worse
                && noise.cannotExplainRise(line.getSlope() * (count - 1), count, FALSE_ALARM_SIGNIFICANCE);
        return isCreep
                ? Optional.of(new Verdict(
                        SeriesVerdict.Status.REGRESSED,
                        start + Math.min(count - 1, (int) Math.ceil(worse / line.getSlope())),
                        shift))
                : Optional.empty();
    }

    private boolean hasRegressedFrom(Reference reference, double significance) {
        int cut = reference.to;
        double shift = levels.mean(cut, nights) - reference.level;
        double current = levels.at(nights - 1);
        if (Math.max(shift, current - reference.level) <= worse
                || levels.startsAfter(cut - 1).stream()
                        .anyMatch(later -> levels.at(later) - reference.level < worse / 2)) {
            return false;
        }
        Noise noise = reference.noise();
        int known = cut - reference.from;
        double tonight = values[nights - 1];
        boolean justRecovered = current - tonight > LARGE_SIGMAS * noise.sigma()
                && tonight - reference.level < Math.max(worse, SUSPECT_SIGMAS * noise.sigma());
        return !justRecovered
                && noise.cannotExplain(shift, known, nights - cut, significance)
                && noise.cannotExplain(
                        levels.at(cut) - reference.level, known, levels.endOf(cut) - cut, ONSET_SIGNIFICANCE)
                && reference.isLeftForGood(nights, shift);
    }

    /** Judges the last nights, which are too few to be a level. */
    private Verdict latestNights(int start, @Nullable Verdict improvement) {
        int last = nights - 1;
        // Beside a level that has only just begun, or that tonight has just left, the older one is the measure.
        double reference = new Reference(start, Math.max(start + 1, last)).level;
        double usual = improvement == null ? reference : Math.max(reference, levels.at(last));
        double suspicious = usual + Math.max(worse, SUSPECT_SIGMAS * nightly.sigma());
        int since = nights;
        while (since > start + 1 && values[since - 1] > suspicious) {
            since--;
        }
        if (since == nights) {
            return improvement != null
                    ? improvement
                    : new Verdict(
                            SeriesVerdict.Status.STABLE,
                            -1,
                            Math.min(levels.at(last), values[last] + LARGE_SIGMAS * nightly.sigma()) - reference);
        }
        double large = usual + Math.max(Math.max(worse, LARGE_CHANGE), LARGE_SIGMAS * nightly.sigma());
        boolean repeated =
                IntStream.range(since, nights).anyMatch(night -> values[night] > large && rechecks[night] > large)
                        && new Reference(start, since).nightsToConfirm(large - usual) == Levels.SHORTEST;
        return new Verdict(
                repeated ? SeriesVerdict.Status.REGRESSED : SeriesVerdict.Status.SUSPECT,
                since,
                Robust.median(values, since, nights) - usual);
    }

    /**
     * Holds the nights that a change is measured from. Episodes among them, such as a regression since mended, are left
     * out.
     */
    private final class Reference {
        /** Ordinary noise almost never reaches this far, so a night beyond it belongs to an episode. */
        private static final double EPISODE_SIGMAS = 4;

        final int from;
        final int to;
        final double level;
        private final double[] deviations;

        Reference(int from, int to) {
            this.from = from;
            this.to = to;
            double[] clean = levels.clean(from, to);
            double median = Robust.median(clean);
            double reach = EPISODE_SIGMAS
                    * Math.max(
                            levels.jitter, Robust.sigma(DoubleStream.of(clean).map(value -> value - median)));
            level = DoubleStream.of(clean)
                    .filter(value -> Math.abs(value - median) <= reach)
                    .average()
                    .orElse(median);
            deviations = DoubleStream.of(clean)
                    .map(value -> Math.abs(value - median) <= reach ? value - level : Double.NaN)
                    .toArray();
        }

        /** Whatever wandering these nights did and came back from counts as noise. */
        Noise noise() {
            double[] all = residuals.clone();
            System.arraycopy(deviations, 0, all, from, deviations.length);
            return Noise.of(all, leastNoise);
        }

        private boolean isAway(int night, double shift) {
            return (values[night] - level) / shift > 0.5;
        }

        /** Asks for three nights in a row, or more if the series has often gone this far and come back. */
        int nightsToConfirm(double shift) {
            int away = 0;
            for (int night = from, run = 0; night < to; night++) {
                run = isAway(night, shift) && Math.abs(values[night] - level) > EPISODE_SIGMAS * levels.jitter
                        ? run + 1
                        : 0;
                away += run > 0 && run <= Levels.SHORTEST ? 1 : 0;
            }
            double share = away / (to - from + 1.0);
            return share <= MOST_SPIKE_SHARE
                    ? Levels.SHORTEST
                    : (int) Math.ceil(Math.log(FALSE_ALARM_SIGNIFICANCE) / Math.log(share));
        }

        boolean isLeftForGood(int end, double shift) {
            int needed = nightsToConfirm(shift);
            int run = 0;
            for (int night = to; night < end && run < needed; night++) {
                run = isAway(night, shift) ? run + 1 : 0;
            }
            return run == needed;
        }
    }
}
