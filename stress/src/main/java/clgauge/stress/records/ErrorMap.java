package clgauge.stress.records;

import java.io.Serializable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Holds what went wrong in one part of one test, in bounded space. A word that is wrong on several checks counts each time.
 *
 * @param objectSizes are those of the objects under test, in bytes
 * @param flips may cover only some of the wrong bits, when there are very many
 * @param first holds the first few wrong words in full
 */
public record ErrorMap(
        Source source,
        List<Long> objectSizes,
        long words,
        long bits,
        List<Range> ranges,
        List<Flips> flips,
        List<Word> first)
        implements Serializable {
    public enum Source {
        MEMORY,
        ARITHMETIC,
        LINK
    }

    /** {@code offset} is in bytes. */
    public record Place(int object, long offset) implements Serializable {
        @Override
        public String toString() {
            return "object " + object + ", offset " + offset;
        }
    }

    /** Covers the words from {@code start} up to, but not including, the byte {@code end}. */
    public record Range(Place start, long end, long words) implements Serializable {}

    /** Counts how often one bit position was found as 1 in place of 0, and the other way round. */
    public record Flips(int bit, long toOne, long toZero) implements Serializable {}

    /**
     * Describes one wrong word as it was first seen.
     *
     * @param secondRead is what the host then read there, past the caches
     * @param afterRewrite is what it read once it had written the expected value again
     * @param dataOf is the other place whose data it held, if it held any
     * @param times counts the checks that found it wrong
     * @param onlyAfterRest says that each of those checks followed a rest
     */
    public record Word(
            Place place,
            String pattern,
            long expected,
            long found,
            @Nullable Long secondRead,
            @Nullable Long afterRewrite,
            @Nullable Place dataOf,
            long times,
            boolean onlyAfterRest)
            implements Serializable {
        public Word seenAgain(boolean afterRest) {
            return new Word(
                    place,
                    pattern,
                    expected,
                    found,
                    secondRead,
                    afterRewrite,
                    dataOf,
                    times + 1,
                    onlyAfterRest && afterRest);
        }
    }

    /** Returns where a place lies if all the objects are laid end to end. */
    public long position(Place place) {
        return objectSizes.stream()
                        .limit(place.object())
                        .mapToLong(Long::longValue)
                        .sum()
                + place.offset();
    }

    public long testedBytes() {
        return objectSizes.stream().mapToLong(Long::longValue).sum();
    }
}
