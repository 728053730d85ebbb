package clgauge.analysis.interval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.StatUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StoppingRuleTest {
    private static final StoppingRule RULE = new StoppingRule(0.03);
    private static final int RUNS = 6000;

    /** Skewed as times are, with a true mean of 1. */
    private static List<double[]> runs(double noise, Predicate<double[]> enough) {
        Random random = new Random(5);
        return Stream.generate(() -> {
                    double[] samples = {};
                    while (samples.length < 60 && (samples.length < 2 || !enough.test(samples))) {
                        samples = Arrays.copyOf(samples, samples.length + 1);
                        samples[samples.length - 1] = Math.exp(noise * random.nextGaussian() - noise * noise / 2);
                    }
                    return samples;
                })
                .limit(RUNS)
                .toList();
    }

    private static double coverage(List<double[]> runs) {
        return (double) runs.stream()
                        .map(Estimate::of)
                        .filter(each -> each.low() < 1 && each.high() > 1)
                        .count()
                / RUNS;
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.002, 0.02, 0.04, 0.06, 0.09, 0.2})
    void stoppingEarlyNeitherBiasesAFigureNorFlattersItsInterval(double noise) {
        List<double[]> runs = runs(noise, RULE::isSettled);

        assertThat(coverage(runs)).isGreaterThan(0.925);
        assertThat(runs.stream().mapToDouble(StatUtils::mean).average().orElseThrow())
                .isCloseTo(1, within(0.002));
    }

    @Test
    void stoppingAtTheFirstNarrowIntervalWouldFlatterIt() {
        assertThat(coverage(runs(0.06, samples -> Estimate.halfWidth(samples, 0) <= 0.03)))
                .isLessThan(0.92);
    }

    @Test
    void evenPerfectAgreementNeedsEightSamples() {
        assertThat(RULE.isSettled(new double[] {1, 1, 1, 1, 1, 1, 1})).isFalse();
        assertThat(RULE.isSettled(new double[] {1, 1, 1, 1, 1, 1, 1, 1})).isTrue();
    }

    @Test
    void aSampleIsWorthMoreToAWideCaseToAPreferredOneAndToALuckyOneAmongNoisyPeers() {
        double[] narrow = {99, 100, 101, 100};

        assertThat(List.of(
                        RULE.gain(new double[] {90, 100, 110, 100}, 0.01, 1),
                        RULE.gain(narrow, 0.01, 2),
                        RULE.gain(narrow, 0.1, 1)))
                .allMatch(gain -> gain > 1.5 * RULE.gain(narrow, 0.01, 1));
    }
}
