package clgauge.harness;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Decides which cases the next process measures: those whose intervals narrow most for each second spent. */
final class RoundPlanner {
    /**
     * Says what one more sample of a case would bring and cost.
     *
     * @param owed is true if it must be taken, whatever the budget
     * @param wanted is true if it is reason enough to start a process
     */
    record Offer<T>(T operation, double gain, double seconds, boolean owed, boolean wanted) {}

    /** {@code gainPerSecond} counts the start of the process too. */
    record Round<T>(List<Offer<T>> offers, double gainPerSecond) {
        boolean isOwed() {
            return offers.stream().anyMatch(Offer::owed);
        }

        boolean isWanted() {
            return offers.stream().anyMatch(offer -> offer.owed() || offer.wanted());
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
                .sorted(Comparator.comparing((Offer<T> each) -> !each.owed())
                        .thenComparingDouble(each -> -each.gain() / each.seconds()))
                .toList()) {
            boolean pays = offer.gain() * (startSeconds + seconds) >= gain * offer.seconds();
            if (offer.owed()
                    || ((pays || (offer.wanted() && !anyWanted)) && seconds + offer.seconds() <= secondsLeft)) {
                chosen.add(offer);
                gain += offer.gain();
                seconds += offer.seconds();
                anyWanted |= offer.wanted();
            }
        }
        return new Round<>(chosen, chosen.isEmpty() ? 0 : gain / (startSeconds + seconds));
    }
}
