package clgauge.harness;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Decides which cases the next process measures: those whose intervals narrow most for each second spent. */
final class RoundPlanner {
    /** Says how much a case needs its next sample. The most pressing comes first. */
    enum Need {
        /** It must be taken, whatever the budget. */
        OWED,
        /** It goes before all narrowing, but only if there is time for it. */
        DUE,
        /** It is reason enough to start a process. */
        WANTED,
        /** The case is settled, and takes only a sample that comes cheap. */
        SPARE;

        boolean isPressing() {
            return this == OWED || this == DUE;
        }
    }

    /** Says what one more sample of a case would bring and cost. */
    record Offer<T>(T operation, double gain, double seconds, Need need) {
        boolean fits(double secondsLeft) {
            return need == Need.OWED || seconds <= secondsLeft;
        }
    }

    /** {@code gainPerSecond} counts the start of the process too. */
    record Round<T>(List<Offer<T>> offers, double gainPerSecond) {
        boolean isPressing() {
            return offers.stream().anyMatch(offer -> offer.need().isPressing());
        }

        boolean isWanted() {
            return offers.stream().anyMatch(offer -> offer.need() != Need.SPARE);
        }
    }

    private RoundPlanner() {}

    /**
     * Takes the offers best first, for as long as each raises the round's gain per second. A costly case thus waits
     * until the cheap ones have narrowed, and its samples spread over the run.
     */
    static <T> Round<T> bestRound(List<Offer<T>> offers, double startSeconds, double secondsLeft) {
        List<Offer<T>> chosen = new ArrayList<>();
        double gain = 0;
        double seconds = 0;
        boolean anyWanted = false;
        for (Offer<T> offer : offers.stream()
                .sorted(Comparator.comparing((Offer<T> each) -> each.need().isPressing() ? each.need() : Need.WANTED)
                        .thenComparingDouble(each -> -each.gain() / each.seconds()))
                .toList()) {
            boolean pays = offer.gain() * (startSeconds + seconds) >= gain * offer.seconds();
            boolean wanted = offer.need() != Need.SPARE;
            if ((offer.need().isPressing() || pays || (wanted && !anyWanted)) && offer.fits(secondsLeft - seconds)) {
                chosen.add(offer);
                gain += offer.gain();
                seconds += offer.seconds();
                anyWanted |= wanted;
            }
        }
        return new Round<>(chosen, chosen.isEmpty() ? 0 : gain / (startSeconds + seconds));
    }
}
