package clgauge.harness;

import static org.assertj.core.api.Assertions.assertThat;

import clgauge.harness.worker.Outcome;
import clgauge.harness.worker.PackedJmhResult;
import clgauge.harness.worker.Sample;
import clgauge.model.Bound;
import clgauge.model.Contention;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TurnsTest {
    private static Turns of(double... timesOfB) {
        Turns turns = new Turns();
        for (double time : timesOfB) {
            turns.add(0, turn(100, false));
            turns.add(1, turn(Math.abs(time), time < 0));
        }
        return turns;
    }

    private static Side.Turn turn(double time, boolean disturbed) {
        Sample sample =
                new Sample(time, null, List.of(), "", "", Bound.HOST_PROCESSOR, Contention.NONE, PackedJmhResult.NONE);
        return new Side.Turn(new Outcome.Measured(new Outcome.Figures(sample, Map.of()), null), disturbed);
    }

    @Test
    void turnsGoOnOnlyWhileTheyDisagreeWhateverTheyAgreeOn() {
        assertThat(of(100, 101).areTooFew(0.03)).isTrue();
        assertThat(of(100, 101, 99, 100).areTooFew(0.03)).isFalse();
        assertThat(of(150, 151, 149, 150).areTooFew(0.03)).isFalse();
        assertThat(of(82, 80, 84, 101).areTooFew(0.03)).isTrue();
        assertThat(of(82, 100, 99, 101, 100, 100).areTooFew(0.03)).isFalse();
        assertThat(of(50, 200, 50, 200, 50, 200, 50, 200, 50, 200, 50, 200).areTooFew(0.03))
                .isFalse();
    }

    @Test
    void aDisturbedTurnIsNoEvidence() {
        assertThat(of(100, -300, 100, 100).slowdowns(Outcome.Measured::whole)).containsExactly(0, 0, 0);
        assertThat(of(100, -100, 100, 100).areTooFew(0.03)).isTrue();
    }
}
