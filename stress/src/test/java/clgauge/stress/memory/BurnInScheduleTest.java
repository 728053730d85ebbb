package clgauge.stress.memory;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class BurnInScheduleTest {
    /** Memory of two halves, where a sweep of one takes a fixed time. */
    private static final class Simulation implements BurnInSchedule.Work {
        final double sweepSeconds;
        final List<String> done = new ArrayList<>();
        final List<Half> both = List.of(new Half(), new Half());
        double now;

        final class Half {
            Content held;
            double written;

            /** Holds the longest rest before a check, in each of the two states. */
            final Map<Boolean, Double> longestRest = new HashMap<>();

            void sweep(Content next) {
                if (held != null && held.resting()) {
                    longestRest.merge(held.inverted(), now - written, Math::max);
                }
                held = next;
                written = now;
                now += sweepSeconds;
            }
        }

        record Part(List<Half> halves) implements Region {
            @Override
            public void sweepUp(Content next) {
                halves.forEach(half -> half.sweep(next));
            }

            @Override
            public void sweepDown(Content next) {
                sweepUp(next);
            }

            @Override
            public void sweepChanges(Content next, double share) {
                sweepUp(next);
            }

            @Override
            public void moveBlocks(Content there, Content back) {
                sweepUp(there);
                sweepUp(back);
            }

            @Override
            public void check() {
                sweepUp(null);
            }

            @Override
            public long pairedBytes() {
                return bytes();
            }

            @Override
            public long bytes() {
                return halves.size();
            }
        }

        Simulation(double sweepSeconds, double duration) {
            this.sweepSeconds = sweepSeconds;
            new BurnInSchedule(this, duration, 1).run();
        }

        @Override
        public double now() {
            return now;
        }

        @Override
        public Region whole() {
            return new Part(both);
        }

        @Override
        public List<Region> halves() {
            return both.stream().<Region>map(half -> new Part(List.of(half))).toList();
        }

        @Override
        public void pattern(MemoryPattern pattern, Region region, int turn) {
            done.add(pattern.name() + region.bytes());
            pattern.work(region, turn, 0);
        }

        @Override
        public void loads(double seconds) {
            done.add("loads");
            now += 1.5 * seconds;
        }

        @Override
        public void rested(Region region, double seconds) {
            done.add("rest");
        }
    }

    @Property(seed = "21", tries = 200)
    void twentySecondsCoverEveryKindAndRestEveryBitInBothStates(
            @ForAll @IntRange(min = 2, max = 350) int milliseconds) {
        Simulation run = new Simulation(milliseconds / 1e3, 20);
        assertThat(run.done)
                .startsWith(Stream.concat(Patterns.ALL.stream().map(pattern -> pattern.name() + 2), Stream.of("loads"))
                        .toArray(String[]::new));
        assertThat(run.both).allSatisfy(half -> {
            assertThat(half.longestRest.values()).hasSize(2).allMatch(seconds -> seconds >= 2.5);
            assertThat(half.held).as("what is left unchecked").isNull();
        });
        assertThat(run.now).isBetween(20.0, 23 + 20 * milliseconds / 1e3);
    }

    @Test
    void aLongRunRestsForLong() {
        assertThat(new Simulation(0.02, 3600).both.getFirst().longestRest.values())
                .allMatch(seconds -> seconds >= 90);
    }
}
