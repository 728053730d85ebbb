package clgauge.stress.memory;

/** Writes each word's own address into it, which shows two addresses that reach one cell. */
record OwnAddress() implements MemoryPattern {
    @Override
    public String name() {
        return "own address";
    }

    @Override
    public String expression() {
        return "(index + LANES) * 8";
    }

    @Override
    public void work(Region region, int turn, long key) {
        Content content = Content.of(this, 0, 0);
        region.sweepUp(content);
        region.sweepUp(content.inverse());
    }
}
