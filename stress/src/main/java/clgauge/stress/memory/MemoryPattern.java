package clgauge.stress.memory;

import java.util.OptionalLong;

/** One way of working memory. A new one is a class that implements this, and an entry in {@link Patterns}. */
public interface MemoryPattern {

    /** Returns its name in files and reports. */
    String name();

    /**
     * Returns OpenCL C for a vector of words, from {@code key}, {@code variant} and the {@code index} of its first word.
     * Adding {@code LANES} to the index gives each word's own.
     */
    String expression();

    /** Works the region once. {@code turn} counts the earlier times, and {@code key} is new each time. */
    void work(Region region, int turn, long key);

    /** Returns the index of the only word that holds {@code value}, if the pattern's words all differ. */
    default OptionalLong indexOf(long value, long key) {
        return OptionalLong.empty();
    }

    /** Returns how much of the region one turn works. */
    default long coveredBytes(Region region) {
        return region.bytes();
    }
}
