package clgauge.stress.memory;

import clgauge.stress.records.ErrorMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gathers wrong words into an {@link ErrorMap}, in a space that does not grow with their number. */
public final class ErrorCollector {
    /** Each word that is kept in full costs two evictions, and this many show whether they have one cause. */
    public static final int MOST_WORDS = 16;

    /** A chart of the address space has no room for more ranges. */
    private static final int MOST_RANGES = 256;

    private final ErrorMap.Source source;
    private final List<Long> objectSizes;
    private final long[][] flips = new long[2][Long.SIZE];
    private final Map<ErrorMap.Place, ErrorMap.Word> first = new LinkedHashMap<>();
    private List<ErrorMap.Range> ranges = new ArrayList<>();
    private long words;
    private long bits;

    /** Ranges that lie no further apart than this are joined. It grows as they become too many. */
    private long gap;

    public ErrorCollector(ErrorMap.Source source, List<Long> objectSizes) {
        this.source = source;
        this.objectSizes = objectSizes;
    }

    public long words() {
        return words;
    }

    public void addRange(ErrorMap.Range range, long wrongBits) {
        words += range.words();
        bits += wrongBits;
        ranges.add(range);
        if (ranges.size() > 2 * MOST_RANGES + objectSizes.size()) {
            joinRanges();
        }
    }

    public void addFlips(int bit, long toOne, long toZero) {
        flips[1][bit] += toOne;
        flips[0][bit] += toZero;
    }

    public boolean hasRoomForWords() {
        return first.size() < MOST_WORDS;
    }

    /** Keeps the word in full if there is room. {@code examined} is asked only for a place that is new. */
    public void addWord(ErrorMap.Place place, boolean afterRest, Supplier<ErrorMap.Word> examined) {
        if (first.computeIfPresent(place, (same, known) -> known.seenAgain(afterRest)) == null && hasRoomForWords()) {
            first.put(place, examined.get());
        }
    }

    /** Counts and keeps a word that the host itself found wrong. */
    public void addFromHost(long offset, long expected, long found, Supplier<@Nullable Long> secondRead) {
        ErrorMap.Place place = new ErrorMap.Place(0, offset);
        addRange(new ErrorMap.Range(place, offset + Long.BYTES, 1), Long.bitCount(expected ^ found));
        for (long wrong = expected ^ found; wrong != 0; wrong &= wrong - 1) {
            int bit = Long.numberOfTrailingZeros(wrong);
            flips[(int) (found >>> bit & 1)][bit]++;
        }
        addWord(
                place,
                false,
                () -> new ErrorMap.Word(place, "", expected, found, secondRead.get(), null, null, 1, false));
    }

    private void joinRanges() {
        ranges.sort(
                Comparator.comparingInt((ErrorMap.Range range) -> range.start().object())
                        .thenComparingLong(range -> range.start().offset()));
        ranges = joined();
        // Ranges in different objects are never joined, so each object may need one more.
        while (ranges.size() > MOST_RANGES + objectSizes.size()) {
            gap = Math.max(Long.BYTES, 2 * gap);
            ranges = joined();
        }
    }

    private List<ErrorMap.Range> joined() {
        List<ErrorMap.Range> joined = new ArrayList<>();
        for (ErrorMap.Range range : ranges) {
            ErrorMap.Range last = joined.isEmpty() ? null : joined.getLast();
            if (last != null
                    && last.start().object() == range.start().object()
                    && range.start().offset() <= last.end() + gap) {
                joined.set(
                        joined.size() - 1,
                        new ErrorMap.Range(
                                last.start(), Math.max(last.end(), range.end()), last.words() + range.words()));
            } else {
                joined.add(range);
            }
        }
        return joined;
    }

    /** Returns nothing while all is well. */
    public Optional<ErrorMap> map() {
        joinRanges();
        return words == 0
                ? Optional.empty()
                : Optional.of(new ErrorMap(
                        source,
                        objectSizes,
                        words,
                        bits,
                        List.copyOf(ranges),
                        IntStream.range(0, Long.SIZE)
                                .filter(bit -> flips[0][bit] + flips[1][bit] > 0)
                                .mapToObj(bit -> new ErrorMap.Flips(bit, flips[1][bit], flips[0][bit]))
                                .toList(),
                        List.copyOf(first.values())));
    }
}
