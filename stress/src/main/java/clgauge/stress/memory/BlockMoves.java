package clgauge.stress.memory;

/** Has the driver copy large blocks back and forth, which works the memory from the copy engines instead of from kernels. */
record BlockMoves() implements MemoryPattern {
    @Override
    public String name() {
        return "block moves";
    }

    @Override
    public String expression() {
        return RandomData.EXPRESSION;
    }

    @Override
    public void work(Region region, int turn, long key) {
        region.moveBlocks(Content.of(this, key, 0), Content.of(this, key, 0).inverse());
    }

    @Override
    public long coveredBytes(Region region) {
        return region.pairedBytes();
    }
}
