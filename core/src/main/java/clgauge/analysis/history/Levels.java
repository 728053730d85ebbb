package clgauge.analysis.history;

import static java.util.Objects.requireNonNull;

import clgauge.analysis.interval.Robust;
import java.util.Arrays;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Removes a series' spikes, and cuts it into stretches of one level each. */
final class Levels {
    /** Fewer nights are a spike, not a level. */
    static final int SHORTEST = 3;

    /** A median of this many nights drops any spike, and keeps the shortest level. */
    private static final int MEDIAN_WINDOW = 2 * SHORTEST - 1;

    /** Ordinary noise almost never reaches this far, so the nights that are replaced are true spikes. */
    private static final double SPIKE_SIGMAS = 4;
    /** A cut must gain this many variances. That lets many through, since whether one matters is tested afterwards. */
    private static final double CUT_PENALTY = 18;

    /** This measures the night-to-night noise in a way that neither steps nor spikes move. */
    final double jitter;

    private final double[] clean;
    private final double[] sums;
    private final TreeSet<Integer> cuts = new TreeSet<>();

    /** {@code forcedCut} is a night at which a new level is known to start. */
    Levels(double[] values, int forcedCut, double leastNoise) {
        int nights = values.length;
        jitter = Math.max(
                leastNoise,
                Robust.sigma(IntStream.range(1, nights).mapToDouble(i -> values[i] - values[i - 1])) / Math.sqrt(2));
        clean = new double[nights];
        sums = new double[nights + 1];
        for (int i = 0; i < nights; i++) {
            int first = i < forcedCut ? 0 : forcedCut;
            int end = i < forcedCut ? forcedCut : nights;
            int from = Math.max(first, Math.min(i - MEDIAN_WINDOW / 2, end - MEDIAN_WINDOW));
            double usual = Robust.median(values, from, Math.min(end, from + MEDIAN_WINDOW));
            clean[i] = Math.abs(values[i] - usual) > SPIKE_SIGMAS * jitter ? usual : values[i];
            sums[i + 1] = sums[i] + clean[i];
        }
        cuts.addAll(List.of(0, forcedCut, nights));
        split(0, forcedCut);
        split(forcedCut, nights);
    }

    /** Cuts where that gains most, then does the same on each side, which is known as binary segmentation. */
    private void split(int from, int to) {
        int best = -1;
        double bestGain = CUT_PENALTY * jitter * jitter;
        for (int cut = from + SHORTEST; cut <= to - SHORTEST; cut++) {
            double gain = Math.pow(mean(from, cut) - mean(cut, to), 2) * (cut - from) * (to - cut) / (to - from);
            if (gain > bestGain) {
                best = cut;
                bestGain = gain;
            }
        }
        if (best >= 0) {
            cuts.add(best);
            split(from, best);
            split(best, to);
        }
    }

    double mean(int from, int to) {
        return (sums[to] - sums[from]) / (to - from);
    }

    /** Returns the first night of each level that starts after {@code night}. */
    List<Integer> startsAfter(int night) {
        return List.copyOf(cuts.subSet(night + 1, clean.length));
    }

    int startOf(int night) {
        return requireNonNull(cuts.floor(night));
    }

    int endOf(int night) {
        return requireNonNull(cuts.higher(night));
    }

    double at(int night) {
        return mean(startOf(night), endOf(night));
    }

    double[] clean(int from, int to) {
        return Arrays.copyOfRange(clean, from, to);
    }

    /** Returns each night's distance from its own level. */
    double[] residuals() {
        double[] residuals = clean.clone();
        for (int from = 0; from < clean.length; from = endOf(from)) {
            double level = at(from);
            for (int night = from, end = endOf(from); night < end; night++) {
                residuals[night] -= level;
            }
        }
        return residuals;
    }
}
