package clgauge.harness;

import clgauge.harness.worker.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Holds the turns that one pair of processes took at one case, and draws the pair's sample from them. */
final class Turns {
    /** A host can change its speed between two turns, and the median of this many outlasts that. */
    private static final int LEAST = 4;

    /** Turns that still disagree after this many are as noisy as the case itself. */
    private static final int MOST = 12;

    private final List<List<Side.Turn>> bySide = List.of(new ArrayList<>(), new ArrayList<>());

    /** Returns the order of the next four, which is ABBA or BAAB, so that a steady drift cancels. */
    static List<Integer> nextSides(Random random) {
        int leader = random.nextInt(2);
        return List.of(leader, 1 - leader, 1 - leader, leader);
    }

    void add(int side, Side.Turn turn) {
        bySide.get(side).add(turn);
    }

    int taken(int side) {
        return bySide.get(side).size();
    }

    /** A disturbed turn takes the other side's neighbouring turn with it. */
    private List<Integer> calm() {
        return IntStream.range(0, taken(0))
                .filter(index -> bySide.stream().noneMatch(own -> own.get(index).disturbed()))
                .boxed()
                .toList();
    }

    boolean wereAllDisturbed() {
        return calm().isEmpty();
    }

    /** Returns the logarithm of B's time over A's, for each two neighbouring turns. */
    double[] slowdowns(Function<Outcome.Measured, Outcome.Figures> phase) {
        return calm().stream()
                .mapToDouble(
                        index -> Math.log(phase.apply(bySide.get(1).get(index).measured())
                                        .sample()
                                        .cost()
                                / phase.apply(bySide.get(0).get(index).measured())
                                        .sample()
                                        .cost()))
                .toArray();
    }

    /**
     * Tells whether their median is still in doubt, as when a slow spell of the host covered half of them. It looks only at
     * how far they lie apart, and so favours neither side.
     */
    boolean areTooFew(double threshold) {
        double[] sorted =
                DoubleStream.of(slowdowns(Outcome.Measured::whole)).sorted().toArray();
        int outer = (sorted.length - 2) / 3;
        return taken(0) < MOST
                && (sorted.length < LEAST || sorted[sorted.length - 1 - outer] - sorted[outer] > 2 * threshold);
    }

    /** Joins one side's turns into that process's sample. */
    Outcome.Measured joined(int side) {
        List<Side.Turn> own = bySide.get(side);
        return Outcome.Measured.joined(
                (wereAllDisturbed() ? own.stream() : calm().stream().map(own::get))
                        .map(Side.Turn::measured)
                        .toList());
    }
}
