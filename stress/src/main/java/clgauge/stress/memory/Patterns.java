package clgauge.stress.memory;

import java.util.List;

/** Lists the memory patterns. */
public final class Patterns {
    /** The order is that of a burn-in: those that find what the proof before it cannot come first. */
    public static final List<MemoryPattern> ALL = List.of(
            new MovingInversions(),
            new WalkingBits(),
            new OwnAddress(),
            new Stride(),
            new BlockMoves(),
            new RandomData());

    private Patterns() {}
}
