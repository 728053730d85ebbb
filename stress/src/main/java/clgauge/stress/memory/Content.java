package clgauge.stress.memory;

import clgauge.stress.records.Activity;
import clgauge.stress.records.ErrorMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Says what a stretch of memory holds.
 *
 * @param shift is added to each word's index, for data that was written elsewhere and moved here
 * @param resting marks data that is left alone to see whether it fades
 */
public record Content(MemoryPattern pattern, long key, long variant, boolean inverted, long shift, boolean resting) {
    /** Each object's indices start this many bits above the last one's, so that no two words share one. */
    public static final int OBJECT_SHIFT = 44;

    public static Content of(MemoryPattern pattern, long key, long variant) {
        return new Content(pattern, key, variant, false, 0, false);
    }

    public Content inverse() {
        return new Content(pattern, key, variant, !inverted, shift, resting);
    }

    public Content movedBy(long bytes) {
        return new Content(pattern, key, variant, inverted, shift - bytes / Long.BYTES, resting);
    }

    Content atRest() {
        return new Content(pattern, key, variant, inverted, shift, true);
    }

    /** Returns the index of an object's first word. */
    public long origin(int object) {
        return ((long) object << OBJECT_SHIFT) + shift;
    }

    public String name() {
        return resting ? Activity.RETENTION : pattern.name();
    }

    /** Returns the places whose data {@code value} could be, in either state. Most of them lie outside the memory. */
    public Stream<ErrorMap.Place> homesOf(long value) {
        return LongStream.of(value, ~value)
                .flatMap(word -> pattern.indexOf(word, key).stream())
                .map(index -> index - shift)
                .mapToObj(index -> new ErrorMap.Place(
                        (int) (index >>> OBJECT_SHIFT), (index & ((1L << OBJECT_SHIFT) - 1)) * Long.BYTES));
    }
}
