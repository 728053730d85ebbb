package clgauge.analysis.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import clgauge.analysis.Runs;
import clgauge.common.UserError;
import clgauge.model.Figure;
import clgauge.model.Observation;
import clgauge.model.Quality;
import clgauge.model.RunSummary;
import clgauge.model.Series;
import clgauge.store.HistoryRules;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import org.junit.jupiter.api.Test;

class HistoryTest {
    private static final Series SERIES = new Series("A.b", Map.of("size", "4KiB"), "avgt", 1);

    private final List<RunSummary> runs = new ArrayList<>();
    private final Random random = new Random(9);

    private HistoryTest nights(int count, double level) {
        for (int i = 0; i < count; i++) {
            runs.add(Runs.night(runs.size(), SERIES, level * (1 + 0.01 * random.nextGaussian()), "us"));
        }
        return this;
    }

    private List<SeriesVerdict> judge(String rules) {
        return History.judge(runs, HistoryRules.parse("rules", rules), 0.03);
    }

    private SeriesVerdict tonight() {
        return judge("").getFirst();
    }

    @Test
    void aChangeIsSuspectThenRegressedUntilItRecovers() {
        assertThat(nights(5, 100).tonight().status()).isEqualTo(SeriesVerdict.Status.INSUFFICIENT);
        assertThat(nights(15, 100).tonight().status()).isEqualTo(SeriesVerdict.Status.STABLE);
        assertThat(nights(1, 120).tonight().status()).isEqualTo(SeriesVerdict.Status.SUSPECT);
        assertThat(nights(1, 120).tonight().status()).isEqualTo(SeriesVerdict.Status.SUSPECT);
        for (int night = 0; night < 200; night++) {
            SeriesVerdict verdict = nights(1, 120).tonight();
            assertThat(verdict.status()).isEqualTo(SeriesVerdict.Status.REGRESSED);
            assertThat(List.of(verdict.lastGood().name(), verdict.since().name()))
                    .containsExactly("n19", "n20");
            assertThat(verdict.change()).isCloseTo(0.2, within(0.03));
        }
        for (int night = 0; night < 30; night++) {
            assertThat(nights(1, 100).tonight().status())
                    .isIn(SeriesVerdict.Status.STABLE, SeriesVerdict.Status.IMPROVED, SeriesVerdict.Status.SUSPECT);
        }
        assertThat(nights(3, 120).tonight().status())
                .as("the same regression again")
                .isEqualTo(SeriesVerdict.Status.REGRESSED);
    }

    @Test
    void theShortestHistoryStillShowsALargeChange() {
        assertThat(nights(5, 100).nights(3, 200).tonight().status()).isEqualTo(SeriesVerdict.Status.REGRESSED);
    }

    @Test
    void thePrintedLineAcceptsAChangeAndTheNextOneIsStillSeen() {
        String line = nights(20, 100).nights(4, 120).tonight().acceptLine();

        assertThat(line).isEqualTo("accept n20 A.b size=4KiB avgt threads=1");
        assertThat(judge(line).getFirst().status()).isEqualTo(SeriesVerdict.Status.STABLE);
        assertThat(judge("THRESHOLD 25% A.*  # noisy").getFirst().status()).isEqualTo(SeriesVerdict.Status.STABLE);
        assertThat(HistoryRules.parse("rules", line + "\naccept n99\nthreshold 5% B.*")
                        .idleLines(runs, List.of(), List.of()))
                .containsExactly("accept n99", "threshold 5% B.*");
        assertThat(judge("threshold 25% B.*").getFirst().status()).isEqualTo(SeriesVerdict.Status.REGRESSED);
        assertThat(nights(3, 140).judge(line).getFirst().since().name()).isEqualTo("n24");
    }

    @Test
    void thePrintedLineAcceptsACreep() {
        nights(30, 100);
        IntStream.range(0, 60).forEach(night -> nights(1, 100 + 0.3 * night));

        assertThat(tonight().status()).isEqualTo(SeriesVerdict.Status.REGRESSED);
        assertThat(judge(tonight().acceptLine()).getFirst().status().failsGate())
                .isFalse();
    }

    @Test
    void anImprovementThatLastedIsTheNewReference() {
        assertThat(nights(40, 100).nights(25, 80).tonight().status()).isEqualTo(SeriesVerdict.Status.IMPROVED);
        assertThat(nights(3, 100).tonight().status()).isEqualTo(SeriesVerdict.Status.REGRESSED);
    }

    @Test
    void aSeriesThatFlipsBetweenTwoLevelsIsNoRegression() {
        for (int night = 0; night < 60; night++) {
            nights(1, night % 5 < 2 ? 4000 : 100);
        }

        assertThat(nights(1, 100).nights(4, 4000).tonight().status().failsGate())
                .isFalse();
        assertThat(nights(15, 4000).tonight().status()).isEqualTo(SeriesVerdict.Status.REGRESSED);
    }

    @Test
    void aCaseThatFailsOrVanishesIsBrokenUntilAccepted() {
        nights(2, 100);
        runs.add(Runs.of("failing", Map.of(SERIES, Runs.failed())));
        assertThat(tonight().detail()).contains("wrong data");
        runs.add(Runs.of("without it", Map.of()));

        assertThat(tonight().status()).isEqualTo(SeriesVerdict.Status.BROKEN);
        assertThat(tonight().since().name()).isEqualTo("failing");
        assertThat(judge(tonight().acceptLine())).isEmpty();
        assertThat(judge(HistoryRules.line("accept", "without it"))).isEmpty();
    }

    @Test
    void unitsAreConverted() {
        nights(10, 1000);
        IntStream.range(10, 14).forEach(night -> runs.add(Runs.night(night, SERIES, 1, "ms/op")));

        assertThat(tonight().status()).isEqualTo(SeriesVerdict.Status.STABLE);
    }

    @Test
    void anEditedKernelStartsAfresh() {
        nights(10, 100);
        IntStream.range(0, 4)
                .forEach(night -> runs.add(Runs.of(
                        "e" + night,
                        Map.of(
                                SERIES,
                                new Observation(Figure.Status.OK, 300, "us", 0, 3, "other", "", Quality.UNRECORDED)))));

        assertThat(tonight().status()).isEqualTo(SeriesVerdict.Status.INSUFFICIENT);
        assertThat(tonight().detail()).contains("e0", "kernel was edited");
    }

    @Property(seed = "10", tries = 300)
    void anyRulesAreTakenOrRefusedWithTheirLine(
            @ForAll @Chars({'a', ' ', '"', '#', '*', '5', '%', '\\', 'E'}) String rest) {
        for (String verb : List.of("accept ", "skip ", "threshold ", "")) {
            try {
                assertThat(HistoryRules.parse("rules", "\n" + verb + rest).threshold(SERIES, 0.03))
                        .isBetween(0.0, 1.0);
            } catch (UserError e) {
                assertThat(e).hasMessageStartingWith("rules, line 2: ");
            }
        }
    }

    @Test
    void aPatternNeedNotNameThePackage() {
        assertThat(HistoryRules.parse("rules", "threshold 9% B.*")
                        .threshold(new Series("p.q.B.run", Map.of(), "avgt", 1), 0.03))
                .isEqualTo(0.09);
    }
}
