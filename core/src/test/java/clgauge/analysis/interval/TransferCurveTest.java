package clgauge.analysis.interval;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import clgauge.model.Figure;
import clgauge.model.Quality;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import org.junit.jupiter.api.Test;

class TransferCurveTest {
    private static TransferCurve curve(double fixedCost, double bytesPerMicrosecond, long... sizes) {
        SortedMap<Long, Figure> times = new TreeMap<>();
        for (long size : sizes) {
            double time = fixedCost + size / bytesPerMicrosecond;
            times.put(
                    size,
                    new Figure(
                            null,
                            Figure.Status.OK,
                            "time",
                            time,
                            "us",
                            time * 0.99,
                            time * 1.01,
                            "",
                            "",
                            3,
                            "",
                            Quality.UNRECORDED));
        }
        return TransferCurve.of(times);
    }

    @Property(seed = "15")
    void recoversTheModelsFixedCostAndHalfPeakSize(
            @ForAll @DoubleRange(min = 5, max = 50) double fixedCost,
            @ForAll @DoubleRange(min = 2000, max = 60000) double rate) {
        TransferCurve curve = curve(fixedCost, rate, 4, 4096, 1 << 16, 1 << 20, 1 << 24, 1 << 30);

        assertThat(curve.fixedCost().orElseThrow().number()).isCloseTo(fixedCost, withinPercentage(0.1));
        Estimate half = curve.halfPeakSize().orElseThrow();
        assertThat(half.value())
                .isCloseTo(fixedCost * rate, withinPercentage(1))
                .isStrictlyBetween(half.low(), half.high());
    }

    @Test
    void aSweepThatIsTooShortOrTooCoarseGivesNoFigure() {
        assertThat(curve(10, 50000, 1 << 16, 1 << 20)).isEqualTo(new TransferCurve(Optional.empty(), Optional.empty()));
        assertThat(curve(10, 50000, 4, 1 << 30).halfPeakSize()).isEmpty();
    }
}
