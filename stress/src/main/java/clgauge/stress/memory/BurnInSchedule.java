package clgauge.stress.memory;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/**
 * Decides what a burn-in does next. Each cycle works all the memory with every pattern, runs the loads, and then lets each
 * half rest in both states while the other is worked.
 */
public final class BurnInSchedule {
    /** Carries out what the schedule decides. */
    public interface Work {
        /** Returns the seconds since the burn-in began. */
        double now();

        Region whole();

        List<Region> halves();

        void pattern(MemoryPattern pattern, Region region, int turn);

        /** Runs the arithmetic load for about this long, and the link's for half as long. */
        void loads(double seconds);

        /** Notes that a region has kept its data for this long, and has been checked since. */
        void rested(Region region, double seconds);
    }

    /** A weak cell can hold its charge for a second or two, so a rest must be longer to show it. */
    private static final double LEAST_REST_SECONDS = 2.5;

    /** Rests double from cycle to cycle up to this, which still leaves a ten-minute run several cycles. */
    private static final double LONGEST_REST_SECONDS = 90;

    private static final int RESTS_IN_CYCLE = 4;

    /** The arithmetic load gets this share of the time that the memory has had since its last turn. */
    private static final double LOAD_SHARE = 0.25;

    /** No one turn of a load takes more than this share of the run, so that a short run has time for its rests. */
    private static final double LONGEST_LOAD_SHARE = 0.02;

    private final Work work;
    private final double duration;
    private final SplittableRandom keys;
    private final Map<Region, Integer> patternsDone = new HashMap<>();
    private double lastLoads;

    public BurnInSchedule(Work work, double seconds, long seed) {
        this.work = work;
        this.duration = seconds;
        this.keys = new SplittableRandom(seed);
    }

    /** Whatever is in hand when the time is up is finished, and all the memory is checked once more. */
    public void run() {
        double leastRest = Math.min(LEAST_REST_SECONDS, duration / (2 * RESTS_IN_CYCLE));
        double rest = leastRest;
        do {
            int patterns = 0;
            do {
                nextPattern(work.whole());
            } while (++patterns < Patterns.ALL.size() && left() > 0);
            // Rests that are begun are finished, so the run may go over by about one of them.
            if (left() >= (RESTS_IN_CYCLE - 1) * leastRest) {
                retention(leastRest, rest);
                rest = Math.min(LONGEST_REST_SECONDS, 2 * rest);
            }
        } while (left() > 0);
        work.whole().check();
    }

    private double left() {
        return duration - work.now();
    }

    /** The loads follow each full set of patterns. */
    private void nextPattern(Region region) {
        int done = patternsDone.merge(region, 1, Integer::sum) - 1;
        int count = Patterns.ALL.size();
        work.pattern(Patterns.ALL.get(done % count), region, done / count);
        if (done % count == count - 1 && left() > 0) {
            work.loads(Math.min(LOAD_SHARE * (work.now() - lastLoads), LONGEST_LOAD_SHARE * duration));
            lastLoads = work.now();
        }
    }

    private void retention(double leastRest, double wantedRest) {
        int restsLeft = RESTS_IN_CYCLE;
        for (int half = 0; half < 2; half++) {
            Region resting = work.halves().get(half);
            Content content = Content.of(new RandomData(), keys.nextLong(), 0).atRest();
            double written = work.now();
            resting.sweepUp(content);
            for (boolean last : List.of(false, true)) {
                // Writing and checking go up at one pace, so each word rests from the start of one to the start of the
                // other.
                double rest = Math.max(leastRest, Math.min(wantedRest, left() / restsLeft--));
                while (work.now() - written < rest) {
                    nextPattern(work.halves().get(1 - half));
                }
                double rested = work.now() - written;
                written = work.now();
                if (last) {
                    resting.check();
                } else {
                    resting.sweepUp(content.inverse());
                }
                work.rested(resting, rested);
            }
        }
    }
}
