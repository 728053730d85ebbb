package clgauge.stress.memory;

/** Leaves every 17th line of 128 bytes alone while all the others change. The stride is a prime, so that it meets every bank and channel. */
record Stride() implements MemoryPattern {
    private static final int LINES = 17;

    @Override
    public String name() {
        return "stride";
    }

    @Override
    public String expression() {
        return "(uint)(index >> 4) % " + LINES + " == (uint)(variant >> 1) ? key : key ^ -(variant & 1)";
    }

    @Override
    public void work(Region region, int turn, long key) {
        long spared = turn % LINES;
        region.sweepUp(Content.of(this, key, 2 * spared));
        region.sweepChanges(Content.of(this, key, 2 * spared + 1), (LINES - 1.0) / LINES);
    }
}
