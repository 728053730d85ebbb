package clgauge.common;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SizesTest {
    @Property(seed = "1")
    void spellingRoundTrips(@ForAll @LongRange(min = 1, max = 1023) long count, @ForAll @IntRange(max = 40) int shift) {
        assertThat(Sizes.parse(Sizes.exact(count << shift))).isEqualTo(count << shift);
    }

    @Property(seed = "2")
    void anyTextIsASizeOrAClearError(@ForAll @Chars({'0', '1', '9', '.', 'K', 'T', 'i', 'B', ' ', '-'}) String text) {
        try {
            assertThat(Sizes.parse(text)).isPositive();
        } catch (UserError e) {
            assertThat(e).hasMessageContaining("is not a size");
        }
    }

    @ParameterizedTest
    @CsvSource({"4, 4B", "4096, 4KiB", "64m, 64MiB", "1.5 GiB, 1536MiB", "1000b, 1000B"})
    void hasOneSpelling(String given, String exact) {
        assertThat(Sizes.exact(Sizes.parse(given))).isEqualTo(exact);
    }
}
