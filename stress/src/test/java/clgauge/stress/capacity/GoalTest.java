package clgauge.stress.capacity;

import static org.assertj.core.api.Assertions.assertThat;

import clgauge.common.Sizes;
import clgauge.common.UserError;
import clgauge.opencl.DeviceInfo;
import clgauge.stress.settings.StressArguments;
import clgauge.stress.settings.StressSettings;
import clgauge.stress.settings.StressTest;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import org.junit.jupiter.api.Test;

class GoalTest {
    private static final long GIB = Sizes.GIB;

    private static Goal goal(boolean shared, long hostBytes, StressTest test, String... words) {
        StressArguments given = new StressArguments();
        Stream.of(words).forEach(given::word);
        return Goal.of(
                test,
                given.settings(),
                new DeviceInfo.Limits(
                        1, 1, 16 * GIB + 5, 4 * GIB + 5, 0, 0, 0, shared, 1, List.of(), 1024, 64, 8192, 8192, 8, 8),
                shared,
                hostBytes);
    }

    @Test
    void aCardAimsForWhatItReportsInWholeMebibytes() {
        assertThat(goal(false, GIB, StressTest.BUFFER)).isEqualTo(new Goal(4 * GIB + 5, 4 * GIB, List.of()));
        assertThat(goal(false, GIB, StressTest.IMAGE2D_READ, "multiple").bytes())
                .isEqualTo(16 * GIB);
        assertThat(goal(false, GIB, StressTest.IMAGE2D_READ).lowerings())
                .singleElement()
                .asString()
                .contains("1,024 MiB", "8192 x 8192");
    }

    @Test
    void sharedMemoryIsHalvedScaledAndKeptWithinWhatIsFree() {
        assertThat(goal(true, 64 * GIB, StressTest.BUFFER, "75%", "multiple").bytes())
                .isEqualTo(6 * GIB);

        Goal tight = goal(true, 2 * GIB, StressTest.BUFFER, "multiple");
        assertThat(tight.bytes()).isBetween(GIB, 2 * GIB - 1);
        assertThat(tight.lowerings()).last().asString().contains("can spare only 2 GiB");
    }

    @Property(seed = "8")
    void anyWordIsTakenOrRefusedByName(@ForAll @Chars({'0', '1', '5', '%', '-', '.', 'x'}) String word) {
        StressArguments given = new StressArguments();
        try {
            given.word(word);
            StressSettings settings = given.settings();
            assertThat(settings.repetitions()).isPositive();
            assertThat(settings.targetPercent()).isPositive().isLessThanOrEqualTo(100);
        } catch (UserError e) {
            assertThat(e).hasMessageContaining("'" + word + "'");
        }
    }
}
