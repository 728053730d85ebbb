package clgauge.bench.device;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Finds a kernel's fastest variant, and how much work makes a launch's own cost vanish. */
final class Tuner {
    /** {@code launches} says how many make one operation. */
    record Tuning(int variant, int effort, int launches) implements Serializable {}

    /** {@code work} is in bytes or arithmetic operations. */
    record Timing(double work, double nanoseconds) {}

    interface Launcher {
        /** Returns the quickest of {@code attempts} launches. Each step of {@code effort} doubles the work. */
        Timing launch(int variant, int effort, int attempts);
    }

    /** This is long against a launch's cost, and far short of a display's watchdog. */
    private static final double LAUNCH_NANOSECONDS = 4e6;

    /** A GPU is steady enough for launches this short to rank the variants. */
    private static final double GPU_TRIAL_NANOSECONDS = 1e6;

    /** A batch holds several launches, so that its one wait is a small part of its time. */
    private static final double BATCH_NANOSECONDS = 20e6;

    /** Every later sample depends on the choice, so the fastest variant must lead this many rounds more than it loses. */
    private static final int LEAD = 6;

    /** No neighbour halves a GPU's speed for a spell, as one can a processor's. */
    private static final int GPU_LEAD = 3;

    /** Where rounds never agree, each variant's best of this many is all that can be had. */
    private static final int MOST_ROUNDS = 20;

    /** A variant this close to a round's fastest has not lost that round. */
    private static final double NOISE = 0.05;

    /** Of variants this close to the best the first is taken, so that noise does not change the choice between runs. */
    private static final double TIE = 0.003;

    private final Launcher launcher;
    private final int mostEffort;
    private final boolean onGpu;
    private final int[] efforts;
    private final double[] bestRates;

    Tuner(Launcher launcher, int variants, int mostEffort, boolean onGpu) {
        this.launcher = launcher;
        this.mostEffort = mostEffort;
        this.onGpu = onGpu;
        efforts = new int[variants];
        bestRates = new double[variants];
    }

    Tuning tune() {
        int chosen = efforts.length == 1 ? 0 : fastest();
        // The count of launches is odd, so it loses no bit of the sum that it multiplies.
        int launches = (int) (BATCH_NANOSECONDS
                        / lengthen(chosen, LAUNCH_NANOSECONDS, 2).nanoseconds())
                | 1;
        return new Tuning(chosen, efforts[chosen], launches);
    }

    /** The variants take turns, so that one disturbance cannot cost the fastest its place. */
    private int fastest() {
        double wanted = onGpu ? GPU_TRIAL_NANOSECONDS : LAUNCH_NANOSECONDS;
        List<double[]> rounds = new ArrayList<>();
        while (rounds.size() < MOST_ROUNDS && lead(rounds) < (onGpu ? GPU_LEAD : LEAD)) {
            double[] rates = new double[efforts.length];
            for (int variant = 0; variant < rates.length; variant++) {
                // A variant's first launch may compile it. Later a disturbance may have ended the lengthening too soon.
                Timing timing = rounds.isEmpty() ? lengthen(variant, wanted, 2) : lengthen(variant, wanted / 2, 1);
                rates[variant] = timing.work() / timing.nanoseconds();
                bestRates[variant] = Math.max(bestRates[variant], rates[variant]);
            }
            rounds.add(rates);
        }
        return leader();
    }

    private int leader() {
        return IntStream.range(0, bestRates.length)
                .filter(variant -> isWithin(TIE, bestRates, variant))
                .findFirst()
                .orElseThrow();
    }

    private int lead(List<double[]> rounds) {
        int leader = leader();
        return rounds.stream()
                .mapToInt(rates -> isWithin(NOISE, rates, leader) ? 1 : -1)
                .sum();
    }

    private static boolean isWithin(double share, double[] rates, int variant) {
        return rates[variant] >= (1 - share) * Arrays.stream(rates).max().orElseThrow();
    }

    /** Raises a variant's effort until a launch takes {@code wanted} nanoseconds, and returns that launch. */
    private Timing lengthen(int variant, double wanted, int attempts) {
        Timing timing = launcher.launch(variant, efforts[variant], attempts);
        while (timing.nanoseconds() < wanted && efforts[variant] < mostEffort) {
            efforts[variant] = Math.min(
                    mostEffort, efforts[variant] + Math.max(1, Math.getExponent(wanted / timing.nanoseconds())));
            timing = launcher.launch(variant, efforts[variant], attempts);
        }
        return timing;
    }
}
