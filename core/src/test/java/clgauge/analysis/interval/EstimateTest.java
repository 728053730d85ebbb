package clgauge.analysis.interval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class EstimateTest {
    @Test
    void oneForkGivesNoInterval() {
        assertThat(Estimate.of(new double[] {7})).isEqualTo(new Estimate(7, null, null));
    }

    @Test
    void agreesWithStudentsTable() {
        // Mean 1000, standard error 1 / sqrt(3), and t = 4.303 for two degrees of freedom.
        Estimate estimate = Estimate.of(new double[] {999, 1000, 1001});

        assertThat(estimate.high()).isCloseTo(1002.484, within(0.01));
        assertThat(estimate.low()).isCloseTo(997.516, within(0.01));
    }

    @Test
    void theHostsDriftWidensAnIntervalNoFurtherThanTheCaseItselfVaried() {
        double[] samples =
                IntStream.range(0, 400).mapToDouble(i -> i % 2 == 0 ? 98 : 102).toArray();

        assertThat(Estimate.halfWidth(samples, 0.01)).isCloseTo(0.0201, within(0.0001));
        assertThat(Estimate.halfWidth(samples, 0.5)).isCloseTo(0.0401, within(0.0001));
    }

    @Property(seed = "3", tries = 12)
    void holdsTheTruthNineteenTimesInTwenty(
            @ForAll @IntRange(min = 2, max = 10) int forks, @ForAll @DoubleRange(min = 0.01, max = 0.25) double noise) {
        Random random = new Random(forks);
        long hits = Stream.generate(() -> Estimate.of(
                        DoubleStream.generate(() -> Math.exp(noise * random.nextGaussian() - noise * noise / 2))
                                .limit(forks)
                                .toArray()))
                .limit(2000)
                .filter(estimate -> estimate.low() > 0 && estimate.low() < 1 && estimate.high() > 1)
                .count();

        assertThat(hits / 2000.0).isBetween(0.93, 0.97);
    }
}
