package clgauge.analysis.history;

import clgauge.analysis.interval.Robust;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;

/**
 * Judges a series whose nights were not all sampled in one way. Methods differ in their noise, and a little in their
 * level, so each one's nights are judged among themselves. What the older nights showed still counts: a regression
 * stays one, and a step too large for a change of method is one. Values are logarithms, signed so that more is worse.
 */
public final class MethodChange {

    private final double[] values;
    private final double[] rechecks;
    private final int accepted;
    private final double worse;
    private final double leastNoise;

    /** The arguments are those of {@link Trend#judge}. */
    public MethodChange(double[] values, double[] rechecks, int accepted, double worse, double leastNoise) {
        this.values = values;
        this.rechecks = rechecks;
        this.accepted = accepted;
        this.worse = worse;
        this.leastNoise = leastNoise;
    }

    /** {@code methods} names each night's way of sampling. */
    Trend.Verdict judge(List<String> methods, double largestStep) {
        String tonight = methods.getLast();
        int[] present = IntStream.range(0, values.length)
                .filter(night -> methods.get(night).equals(tonight))
                .toArray();
        Trend.Verdict now = among(present);
        int change = present[0];
        if (change <= accepted || now.status() == SeriesVerdict.Status.REGRESSED) {
            return now;
        }
        int[] past = IntStream.range(0, change).toArray();
        double before = new Levels(pick(values, past), Math.min(accepted, change), leastNoise).at(change - 1);
        int[] latest = Arrays.copyOfRange(present, Math.max(0, present.length - Levels.SHORTEST), present.length);
        double step = Robust.median(pick(values, latest)) - before;
        Trend.Verdict then = among(past);
        if (then.status() == SeriesVerdict.Status.REGRESSED && step > -then.shift() / 2) {
            return then;
        } else if (values[values.length - 1] - before > Math.max(worse, largestStep) && change >= Levels.SHORTEST) {
            boolean lasts = latest.length == Levels.SHORTEST
                    && StatUtils.min(pick(values, latest)) - before > Math.max(worse, largestStep);
            int since = present.length - 1;
            while (since > 0 && values[present[since - 1]] - before > largestStep / 2) {
                since--;
            }
            return new Trend.Verdict(
                    lasts ? SeriesVerdict.Status.REGRESSED : SeriesVerdict.Status.SUSPECT, present[since], step);
        }
        return now.status() == SeriesVerdict.Status.INSUFFICIENT && values.length >= Trend.LEAST_NIGHTS
                ? new Trend.Verdict(SeriesVerdict.Status.STABLE, -1, step)
                : now;
    }

    private Trend.Verdict among(int[] nights) {
        int from = (int) IntStream.of(nights).filter(night -> night < accepted).count();
        Trend.Verdict finding = Trend.judge(pick(values, nights), pick(rechecks, nights), from, worse, leastNoise);
        return new Trend.Verdict(finding.status(), finding.since() < 0 ? -1 : nights[finding.since()], finding.shift());
    }

    private static double[] pick(double[] all, int[] nights) {
        return IntStream.of(nights).mapToDouble(night -> all[night]).toArray();
    }
}
