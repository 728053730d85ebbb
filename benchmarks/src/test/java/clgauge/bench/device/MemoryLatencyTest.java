package clgauge.bench.device;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class MemoryLatencyTest {
    @Property(seed = "17", tries = 100)
    void theChainMeetsEveryLineOnceAndRarelyTheNextOne(@ForAll @IntRange(min = 1, max = 300) int kibibytes) {
        int lines = 16 * kibibytes;
        int[] order = IntStream.range(0, lines)
                .map(place -> MemoryLatency.line(place, lines))
                .toArray();
        assertThat(IntStream.of(order).sorted().toArray())
                .isEqualTo(IntStream.range(0, lines).toArray());
        assertThat(IntStream.range(1, lines)
                        .filter(place -> order[place] == order[place - 1] + 1)
                        .count())
                .isLessThan(8 + lines / 100);
    }
}
