package clgauge.stress.memory;

/** Some or all of the memory under test. Nothing in it is overwritten before it has been checked. */
public interface Region {
    /** Checks each word and writes the next content over it, from the lowest address up. */
    void sweepUp(Content next);

    void sweepDown(Content next);

    /** Sweeps up, and writes only the words that change, which are this share of all. */
    void sweepChanges(Content next, double share);

    /** Writes {@code there} to one block of each pair and has the driver copy it to the other, then does the same with {@code back}. */
    void moveBlocks(Content there, Content back);

    void check();

    long bytes();

    /** Returns how much of it has a partner to move data to. */
    long pairedBytes();
}
