package clgauge.bench.device;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TunerTest {
    /** These are the variants' speeds, of which the second is the best by far. */
    private static final double[] SPEEDS = {1, 1.5, 0.9, 1.05, 1};

    /** A launch costs 30 us beyond its work, and {@code host} turns its nanoseconds into what the clock shows. */
    private static Tuner.Tuning tune(DoubleUnaryOperator host) {
        Tuner.Launcher launcher = (variant, effort, attempts) -> {
            double work = 1e4 * (1L << effort);
            return new Tuner.Timing(
                    work,
                    IntStream.range(0, attempts)
                            .mapToDouble(_ -> host.applyAsDouble(3e4 + work / SPEEDS[variant]))
                            .min()
                            .orElseThrow());
        };
        return new Tuner(launcher, SPEEDS.length, 17, false).tune();
    }

    @Test
    void aSteadyDeviceGetsItsBestVariantSoonInLaunchesOfSomeMilliseconds() {
        List<Double> launches = new ArrayList<>();
        Tuner.Tuning tuning = tune(nanoseconds -> {
            launches.add(nanoseconds);
            return nanoseconds;
        });

        assertThat(tuning).isEqualTo(new Tuner.Tuning(1, 10, 3));
        assertThat(launches.stream().mapToDouble(Double::doubleValue).sum()).isLessThan(300e6);
    }

    /** The host halves its speed for spells, and one launch in five waits 5 ms for a processor. */
    @Test
    void aRestlessHostRarelyMisleadsIt() {
        Random random = new Random(1);
        int wrong = 0;
        int tooShort = 0;
        for (int run = 0; run < 2000; run++) {
            boolean[] slow = {random.nextBoolean()};
            Tuner.Tuning tuning = tune(nanoseconds -> {
                slow[0] ^= random.nextDouble() < 0.2;
                return nanoseconds * (slow[0] ? 2 : 1) + (random.nextDouble() < 0.2 ? 5e6 : 0);
            });
            wrong += tuning.variant() == 1 ? 0 : 1;
            tooShort += tuning.effort() < 8 ? 1 : 0;
        }

        assertThat(wrong).isLessThan(10);
        assertThat(tooShort).isLessThan(10);
    }
}
