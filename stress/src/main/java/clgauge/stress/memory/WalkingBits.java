package clgauge.stress.memory;

/** Walks a single one, then a single zero, through the bits from word to word. That shows data lines which touch. */
record WalkingBits() implements MemoryPattern {
    @Override
    public String name() {
        return "walking bits";
    }

    @Override
    public String expression() {
        return "(WORDS)1 << ((index + variant + LANES) & 63)";
    }

    @Override
    public void work(Region region, int turn, long key) {
        Content content = Content.of(this, 0, turn);
        region.sweepUp(content);
        region.sweepUp(content.inverse());
    }
}
