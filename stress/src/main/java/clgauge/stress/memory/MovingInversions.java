package clgauge.stress.memory;

/** Inverts every word twice going up and twice going down, as March C- does. That shows a cell which another disturbs, on whichever side the other lies. */
record MovingInversions() implements MemoryPattern {
    @Override
    public String name() {
        return "moving inversions";
    }

    @Override
    public String expression() {
        return "key";
    }

    @Override
    public void work(
            Region region,
            int turn,
            long key) { // Ones and zeros come first. Later turns set the bits of one word against each other.
        Content content = Content.of(this, turn == 0 ? 0 : key, 0);
        region.sweepUp(content);
        region.sweepUp(content.inverse());
        region.sweepUp(content);
        region.sweepDown(content.inverse());
        region.sweepDown(content);
    }
}
