package clgauge.stress.memory;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class RecentlyTouchedTest {
    @Property(seed = "24", tries = 300)
    void nothingThatACacheStillHoldsIsTakenForGone(@ForAll long seed) {
        Random random = new Random(seed);
        RecentlyTouched recent = new RecentlyTouched(8);
        Deque<Integer> cache = new ArrayDeque<>();
        for (int step = 0; step < 60; step++) {
            int offset = random.nextInt(30);
            int length = 1 + random.nextInt(5);
            assertThat(recent.mayBeCached(0, offset, length)
                            || IntStream.range(offset, offset + length).noneMatch(cache::contains))
                    .isTrue();
            recent.touch(0, offset, length);
            for (int line = offset; line < offset + length; line++) {
                cache.removeFirstOccurrence(line);
                cache.addLast(line);
                if (cache.size() > 8) {
                    cache.removeFirst();
                }
            }
        }
    }

    @Test
    void sweepingLargeMemoryInOneDirectionNeedsNoEvictionButTurningRoundDoes() {
        RecentlyTouched recent = new RecentlyTouched(8);
        for (int step = 0; step < 30; step++) {
            assertThat(recent.mayBeCached(0, step % 10 * 4L, 4)).isFalse();
            recent.touch(0, step % 10 * 4L, 4);
        }
        assertThat(recent.mayBeCached(0, 36, 4)).isTrue();
    }
}
