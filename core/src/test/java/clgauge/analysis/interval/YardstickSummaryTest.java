package clgauge.analysis.interval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import clgauge.model.Conditions;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class YardstickSummaryTest {
    @Property(seed = "6", tries = 30)
    void driftIsToldFromNoiseAndFromInterruptions(@ForAll long seed, @ForAll boolean drifting) {
        Random random = new Random(seed);
        Conditions.Reading reading = YardstickSummary.of(IntStream.range(0, 200)
                .mapToDouble(i ->
                        (drifting && i >= 100 ? 110 : 100) * (1 + 0.02 * random.nextGaussian()) * (i % 25 == 0 ? 9 : 1))
                .toArray());

        assertThat(reading.microseconds()).isCloseTo(drifting ? 105 : 100, within(1.0));
        assertThat(reading.drift()).isCloseTo(drifting ? 0.052 : 0, within(0.008));
    }
}
