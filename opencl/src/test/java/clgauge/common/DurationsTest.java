package clgauge.common;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DurationsTest {
    @Property(seed = "1", tries = 200)
    void partsAddUp(
            @ForAll @IntRange(max = 99) int hours,
            @ForAll @IntRange(max = 99) int minutes,
            @ForAll @IntRange(min = 1, max = 999) int seconds) {
        Duration whole = Duration.ofHours(hours).plusMinutes(minutes).plusSeconds(seconds);
        assertThat(Durations.parse(hours + "h" + minutes + "min " + seconds + "S"))
                .isEqualTo(whole);
        assertThat(Durations.parse(Durations.text(whole))).isEqualTo(whole);
    }

    @ParameterizedTest
    @CsvSource({
        "0s, above zero",
        "10, not a duration",
        "5ms, not a duration",
        "1m30, not a duration",
        "-1s, not a duration"
    })
    void whatIsNoDurationIsRefusedWithItsCause(String text, String cause) {
        assertThatThrownBy(() -> Durations.parse(text))
                .isInstanceOf(UserError.class)
                .hasMessageContaining(cause);
    }
}
