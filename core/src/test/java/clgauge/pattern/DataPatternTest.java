package clgauge.pattern;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import clgauge.common.WrongDataException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class DataPatternTest {
    @Property(seed = "5")
    void anyFlippedBitIsFound(
            @ForAll long key, @ForAll @IntRange(min = 1, max = 100) int size, @ForAll @IntRange(max = 799) int bit) {
        DataPattern pattern = new DataPattern(key);
        ByteBuffer memory = ByteBuffer.allocate(size).order(ByteOrder.nativeOrder());
        pattern.fill(memory, 64);
        pattern.verify(memory, 64, "memory");

        int at = bit / 8 % size;
        memory.put(at, (byte) (memory.get(at) ^ (1 << (bit % 8))));
        assertThatThrownBy(() -> pattern.verify(memory, 64, "memory")).isInstanceOf(WrongDataException.class);
    }

    @Test
    void dataInTheWrongPlaceIsFound() {
        DataPattern pattern = new DataPattern(1);
        ByteBuffer memory = ByteBuffer.allocate(64).order(ByteOrder.nativeOrder());
        pattern.fill(memory, 0);

        assertThatThrownBy(() -> pattern.verify(memory, 1L << 32, "memory")).hasMessageContaining("offset 4294967296");
    }
}
