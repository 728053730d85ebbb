package clgauge.stress.memory;

import clgauge.pattern.DataPattern;
import java.util.OptionalLong;

/** Gives every word a value that no other has, and then its inverse, so that every bit is seen in both states. */
public record RandomData() implements MemoryPattern {
    static final String EXPRESSION = "PATTERN(key, index, LANES)";

    @Override
    public String name() {
        return "random data";
    }

    @Override
    public String expression() {
        return EXPRESSION;
    }

    @Override
    public void work(Region region, int turn, long key) {
        Content content = Content.of(this, key, 0);
        region.sweepUp(content);
        region.sweepUp(content.inverse());
    }

    @Override
    public OptionalLong indexOf(long value, long key) {
        return OptionalLong.of(new DataPattern(key).indexOf(value));
    }
}
