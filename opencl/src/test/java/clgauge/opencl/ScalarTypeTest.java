package clgauge.opencl;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScalarTypeTest {
    @Test
    void everyHalfRoundTrips() {
        for (long bits = 0; bits < 0x10000; bits++) {
            double value = ScalarType.HALF.decode(bits);
            assertThat(Double.isNaN(value) || ScalarType.HALF.encode(value) == bits)
                    .as("half %x", bits)
                    .isTrue();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "1, 0x3C00",
        "-2, 0xC000",
        "65504, 0x7BFF",
        "65520, 0x7C00",
        "5.9604645e-8, 0x0001",
        "2049, 0x6800",
        "2051, 0x6802",
        "1e-9, 0"
    })
    void halfRoundsToNearestEven(double value, long bits) {
        assertThat(ScalarType.HALF.encode(value)).isEqualTo(bits);
    }
}
