package clgauge.analysis.interval;

import static org.assertj.core.api.Assertions.assertThat;

import clgauge.common.Sizes;
import clgauge.model.Figure;
import clgauge.model.Quality;
import clgauge.model.Series;
import clgauge.opencl.DeviceInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class MemoryLevelsTest {
    private static NavigableMap<Long, Figure> curve(long firstSize, int factor, double... nanoseconds) {
        NavigableMap<Long, Figure> curve = new TreeMap<>();
        for (double value : nanoseconds) {
            curve.put(
                    curve.isEmpty() ? firstSize : factor * curve.lastKey(),
                    new Figure(
                            new Series("B.m", Map.of(), "avgt", 1),
                            Figure.Status.OK,
                            Figure.LATENCY,
                            value,
                            "ns",
                            null,
                            null,
                            "",
                            "",
                            1,
                            "",
                            Quality.UNRECORDED));
        }
        return curve;
    }

    private static List<String> levels(NavigableMap<Long, Figure> curve) {
        return levels(curve, DeviceInfo.Type.GPU);
    }

    private static List<String> levels(NavigableMap<Long, Figure> curve, DeviceInfo.Type device) {
        return MemoryLevels.of(curve, device).stream()
                .map(level -> level.latency().number() + " " + Sizes.exact(level.largestSize()))
                .toList();
    }

    @Test
    void aCardsMeasuredCurveHasTwoCaches() {
        assertThat(levels(curve(
                        16 * Sizes.KIB,
                        2,
                        20.5,
                        20.4,
                        20.4,
                        20.4,
                        91.7,
                        129,
                        139,
                        143,
                        145,
                        145,
                        145,
                        256,
                        341,
                        350,
                        350,
                        352,
                        354)))
                .containsExactly("20.4 128KiB", "143.0 16MiB");
    }

    @Test
    void memoryThatSlowsALittleAtTheLargestSetIsNoCache() {
        assertThat(levels(curve(Sizes.MIB, 4, 130, 135, 140, 215))).isEmpty();
    }

    @Test
    void aCpusMemoryIsNoCacheThoughTheLargestSetIsTwiceAsSlow() {
        NavigableMap<Long, Figure> measured = curve(Sizes.KIB, 4, 1.4, 1.4, 1.4, 4.2, 4.3, 12.8, 16.2, 158, 171, 321);
        assertThat(levels(measured, DeviceInfo.Type.CPU)).containsExactly("1.4 16KiB", "4.2 256KiB", "12.8 4MiB");
        assertThat(levels(measured, DeviceInfo.Type.GPU)).endsWith("158.0 64MiB");
    }

    @Test
    void aSteadySlopeHasNoLevel() {
        assertThat(levels(curve(Sizes.KIB, 2, 1, 1.3, 1.7, 2.2, 2.9, 3.8, 5))).isEmpty();
    }

    @Property(seed = "17", tries = 300)
    void everyStepIsFoundUnderNoiseAndNoOther(@ForAll long seed) {
        Random random = new Random(seed);
        List<Double> values = new ArrayList<>();
        List<Long> ends = new ArrayList<>();
        for (double level = 1; ends.size() < 4; level *= 2.5 + 3 * random.nextDouble()) {
            for (int left = 3 + random.nextInt(4); left > 0; left--) {
                values.add(level * (0.9 + 0.2 * random.nextDouble()));
            }
            ends.add(Sizes.KIB << (values.size() - 1));
        }
        assertThat(MemoryLevels.of(
                        curve(
                                Sizes.KIB,
                                2,
                                values.stream().mapToDouble(Double::doubleValue).toArray()),
                        DeviceInfo.Type.GPU))
                .extracting(MemoryLevels.Level::largestSize)
                .isEqualTo(ends.subList(0, 3));
    }
}
