package clgauge.analysis.history;

import static org.assertj.core.api.Assertions.assertThat;

import clgauge.analysis.Runs;
import clgauge.model.Bound;
import clgauge.model.RunSummary;
import clgauge.model.Series;
import clgauge.store.HistoryRules;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Histories that begin with noisy forks and go on with quiet rounds. */
class MethodChangeTest {
    private static final Series SERIES = new Series("A.b", Map.of(), "avgt", 1);

    private final List<RunSummary> runs = new ArrayList<>();
    private final Random random = new Random(3);

    private SeriesVerdict add(int nights, String method, double level, double noise) {
        for (int i = 0; i < nights; i++) {
            runs.add(Runs.made(
                    "n" + runs.size(),
                    method,
                    null,
                    Map.of(SERIES, Runs.forks("us", level * Math.exp(noise * random.nextGaussian())))));
        }
        return judge("");
    }

    private SeriesVerdict judge(String rules) {
        return History.judge(runs, HistoryRules.parse("", rules), 0.03).getFirst();
    }

    @ParameterizedTest
    @CsvSource({"85, 0.08", "100, 0.08", "112, 0.08", "90, 0.005", "118, 0.005"})
    void aStepOfMethodRaisesNoAlarmAndKeepsThePast(double level, double oldNoise) {
        add(40, "forks", 100, oldNoise);
        for (int night = 1; night <= 120; night++) {
            SeriesVerdict verdict = add(1, "rounds", level, 0.005);
            assertThat(verdict.status()).as("night %d", night).isEqualTo(SeriesVerdict.Status.STABLE);
            assertThat(verdict.values()).hasSize(40 + night);
        }
    }

    @Test
    void aCpuDriversSmallCommandsMayStepFurther() {
        SeriesVerdict verdict = add(20, "forks", 100, 0.1);
        for (int night = 0; night < 10; night++) {
            runs.add(Runs.made(
                    "r" + night,
                    "rounds",
                    null,
                    Map.of(SERIES, Runs.sampled(Runs.forks("us", 189, 190, 191), Bound.HOST_SCHEDULER, false))));
        }

        assertThat(judge("").status()).isEqualTo(verdict.status()).isEqualTo(SeriesVerdict.Status.STABLE);
    }

    @Test
    void aRegressionFromBeforeItLastsUntilItIsMendedOrAccepted() {
        add(30, "forks", 100, 0.01);
        RunSummary onset = add(10, "forks", 120, 0.01).since();

        assertThat(List.of(add(1, "rounds", 122, 0.01), add(30, "rounds", 122, 0.01)))
                .allMatch(verdict -> verdict.status() == SeriesVerdict.Status.REGRESSED
                        && verdict.since().equals(onset));
        assertThat(judge(judge("").acceptLine()).status()).isEqualTo(SeriesVerdict.Status.STABLE);
        assertThat(add(3, "rounds", 101, 0.01).status().failsGate()).isFalse();
    }

    @Test
    void aRegressionOnTheVeryNightIsFoundIfItIsLarge() {
        add(30, "forks", 100, 0.05);

        assertThat(add(2, "rounds", 150, 0.01).status()).isEqualTo(SeriesVerdict.Status.SUSPECT);
        SeriesVerdict verdict = add(1, "rounds", 150, 0.01);
        assertThat(verdict.status()).isEqualTo(SeriesVerdict.Status.REGRESSED);
        assertThat(verdict.since().name()).isEqualTo("n30");
        assertThat(judge(verdict.acceptLine()).status().failsGate()).isFalse();
    }

    @Test
    void aSmallRegressionAfterItIsFoundByTheNewNoise() {
        add(30, "forks", 100, 0.1);
        add(20, "rounds", 105, 0.005);

        SeriesVerdict verdict = add(3, "rounds", 112, 0.005);

        assertThat(verdict.status()).isEqualTo(SeriesVerdict.Status.REGRESSED);
        assertThat(verdict.since().name()).isEqualTo("n50");
    }
}
