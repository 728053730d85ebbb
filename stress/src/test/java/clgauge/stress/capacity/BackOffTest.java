package clgauge.stress.capacity;

import static org.assertj.core.api.Assertions.assertThat;

import clgauge.stress.records.StressResult;
import java.util.HashSet;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;

class BackOffTest {
    private int attempts;

    private BackOff search(long target, long limit, double requiredPercent) {
        BackOff backOff = new BackOff(target, requiredPercent);
        Set<Long> tried = new HashSet<>();
        for (attempts = 0; backOff.next().isPresent(); attempts++) {
            long size = backOff.next().getAsLong();
            assertThat(size).isBetween(1L, target).matches(tried::add, "is new");
            backOff.record(size, size <= limit);
        }
        return backOff;
    }

    @Property(seed = "6", tries = 3000)
    void findsTheLimitToAHundredthAndNeverClaimsMore(
            @ForAll @LongRange(min = 1, max = 1 << 20) long target,
            @ForAll @DoubleRange(max = 1.1, min = 0) double share) {
        long limit = Math.min(target, (long) (target * share));

        assertThat(search(target, limit, 0).achieved()).isBetween(limit - target / 100, limit);
        assertThat(attempts).isLessThanOrEqualTo(share > 0.55 && target > 1000 ? 10 : share > 0.125 ? 13 : 25);
    }

    @Property(seed = "7", tries = 3000)
    void theVerdictIsThatOfTheTrueLimit(
            @ForAll @LongRange(min = 1, max = 200_000) long target,
            @ForAll @IntRange(max = 1000) int thousandths,
            @ForAll @IntRange(max = 100) int required) {
        long limit = target * thousandths / 1000;
        boolean enough = limit * 8 > target && limit * 100 >= target * required;

        assertThat(search(target, limit, required).verdict())
                .isEqualTo(
                        !enough
                                ? StressResult.Status.FAIL
                                : limit * 100 >= target * 98 ? StressResult.Status.PASS : StressResult.Status.REDUCED);
    }

    @Test
    void aCardThatKeepsALittleTakesTwoAttempts() {
        assertThat(search(143_156, 142_600, 0).verdict()).isEqualTo(StressResult.Status.PASS);
        assertThat(attempts).isEqualTo(2);
    }

    @Test
    void aSizeThatFailsAfterWorkingIsSearchedBelow() {
        BackOff backOff = search(1000, 1000, 0);
        backOff.record(1000, false);

        assertThat(backOff.achieved()).isZero();
        assertThat(backOff.next()).hasValue(990);
    }
}
