package clgauge.stress.records;

import static org.assertj.core.api.Assertions.assertThat;

import clgauge.model.SensorReading;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class HealthTest {
    private static List<Health.Kind> kinds(List<Activity> timeline, List<SensorReading> readings) {
        return Health.of(new Evidence("buffer", 1, List.of(), timeline, readings)).remarks().stream()
                .map(Health.Remark::kind)
                .toList();
    }

    @Property(seed = "25", tries = 100)
    void aLossOfAFifthIsNamedAndNoiseWithSpikesIsNot(@ForAll long seed, @ForAll boolean slows) {
        Random random = new Random(seed);
        List<Activity> timeline = IntStream.range(0, 40)
                .mapToObj(second -> new Activity(
                        Activity.Kind.ARITHMETIC,
                        "arithmetic",
                        second,
                        0,
                        1e12
                                * (slows && second > 15 ? 0.8 : 1)
                                * (second % 7 == 0 ? 0.3 : 1)
                                * (1 + 0.02 * random.nextGaussian()),
                        1))
                .toList();
        assertThat(kinds(timeline, List.of()).contains(Health.Kind.SLOWED)).isEqualTo(slows);
    }

    @Test
    void oldErrorsAndAnIdleLinkAreNoFinding() {
        BiFunction<String, Double, SensorReading> reading = (during, generation) -> new SensorReading(
                0,
                during,
                Map.of(
                        SensorReading.Sensor.ECC_UNCORRECTED,
                        4.0,
                        SensorReading.Sensor.LINK_GENERATION,
                        generation,
                        SensorReading.Sensor.BEST_LINK_GENERATION,
                        4.0,
                        SensorReading.Sensor.LINK_WIDTH,
                        16.0),
                Set.of());
        List<Activity> burnt = List.of(Activity.idle(Activity.Kind.LINK, "link"));
        assertThat(kinds(
                        burnt,
                        List.of(
                                reading.apply("start", 1.0),
                                reading.apply(Evidence.BURNING, 4.0),
                                reading.apply("end", 1.0))))
                .isEmpty();
        assertThat(kinds(burnt, List.of(reading.apply(Evidence.BURNING, 3.0))))
                .containsExactly(Health.Kind.NARROW_LINK);
    }
}
