package clgauge.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class RoundPlannerTest {
    private static RoundPlanner.Offer<String> wide(String name, double gain, double seconds) {
        return new RoundPlanner.Offer<>(name, gain, seconds, RoundPlanner.Need.WANTED);
    }

    private static List<String> chosen(
            double startSeconds, double secondsLeft, List<RoundPlanner.Offer<String>> offers) {
        return RoundPlanner.bestRound(offers, startSeconds, secondsLeft).offers().stream()
                .map(RoundPlanner.Offer::operation)
                .toList();
    }

    @Test
    void aCostlyCaseWaitsUntilTheCheapOnesHaveNarrowed() {
        assertThat(chosen(0.5, 60, List.of(wide("costly", 1, 4), wide("cheap", 1, 0.1))))
                .containsExactly("cheap");
        assertThat(chosen(0.5, 60, List.of(wide("costly", 1, 4), wide("cheap", 0.1, 0.1))))
                .containsExactly("cheap", "costly");
    }

    @Test
    void aDearerProcessIsGivenMoreToDo() {
        List<RoundPlanner.Offer<String>> offers = List.of(wide("first", 1, 0.1), wide("second", 0.2, 0.1));

        assertThat(chosen(0.1, 60, offers)).containsExactly("first");
        assertThat(chosen(2, 60, offers)).containsExactly("first", "second");
    }

    @Test
    void onlyWhatIsOwedMayPassTheBudget() {
        assertThat(chosen(0.5, 1, List.of(wide("costly", 9, 4), wide("cheap", 0.1, 0.1))))
                .containsExactly("cheap");
        assertThat(chosen(
                        0.5,
                        -1,
                        List.of(wide("cheap", 9, 0.1), new RoundPlanner.Offer<>("owed", 0, 4, RoundPlanner.Need.OWED))))
                .containsExactly("owed");
    }

    @Test
    void whatIsDueGoesFirstButStaysWithinTheBudget() {
        List<RoundPlanner.Offer<String>> offers = List.of(
                wide("narrowing", 9, 0.5),
                new RoundPlanner.Offer<>("costly", 1, 4, RoundPlanner.Need.DUE),
                new RoundPlanner.Offer<>("cheap", 1, 1, RoundPlanner.Need.DUE));
        assertThat(chosen(0.5, 5, offers)).containsExactly("cheap", "costly");
        assertThat(chosen(0.5, 4, offers)).containsExactly("cheap", "narrowing");
        assertThat(chosen(0.5, -1, offers)).isEmpty();
    }

    @Test
    void settledCasesStartNoProcessAndCrowdOutNoWideOne() {
        RoundPlanner.Offer<String> settled = new RoundPlanner.Offer<>("settled", 1, 0.1, RoundPlanner.Need.SPARE);

        assertThat(RoundPlanner.bestRound(List.of(settled), 0.5, 60).isWanted()).isFalse();
        assertThat(chosen(0.5, 60, List.of(settled, wide("costly", 0.1, 4)))).contains("costly");
    }
}
