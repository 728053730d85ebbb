package clgauge.stress.records;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import clgauge.common.Sizes;
import clgauge.common.Text;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Says what an error map looks like. It is a reading of the evidence, which another fault can mimic. */
public record Diagnosis(Kind kind, String sentence) {
    public enum Kind {
        STUCK_BIT,
        FADING_BIT,
        DISTURBED_BIT,
        RARE_FLIP,
        BAD_READS,
        SEVERAL_CELLS,
        ADDRESS_LINE,
        SHARED_MEMORY,
        DATA_LINES,
        REGION,
        WIDESPREAD,
        ARITHMETIC,
        LINK
    }

    /** Errors in no more bit positions than one byte has point to the lines of one chip. */
    private static final int FEW_POSITIONS = 8;

    /** Errors whose ranges cover less than this share of the memory are a region. */
    private static final double REGION_SHARE = 0.25;

    public static String hex(@Nullable Long word) {
        return word == null ? "" : String.format(Locale.ROOT, "0x%016x", word);
    }

    /** Returns the counts, the diagnosis and the first wrong word. */
    public static String describe(ErrorMap map) {
        return "wrong data: " + counts(map) + ". " + of(map).sentence()
                + map.first().stream()
                        .findFirst()
                        .map(word -> "\nThe first: " + where(map, word) + ": expected " + hex(word.expected())
                                + ", found " + hex(word.found()))
                        .orElse("");
    }

    /** One bad cell is read many times, so the counts are of readings and not of places. */
    public static String counts(ErrorMap map) {
        return "a wrong word was read " + Text.count(map.words(), "time") + ", with "
                + Text.count(map.bits(), "wrong bit") + " in all";
    }

    /** The loads have buffers of their own, which are no part of the memory under test. */
    public static String where(ErrorMap map, ErrorMap.Word word) {
        return map.source() == ErrorMap.Source.MEMORY
                ? word.place().toString()
                : "byte " + word.place().offset() + " of the " + Text.word(map.source()) + " load's data";
    }

    public static Diagnosis of(ErrorMap map) {
        return switch (map.source()) {
            case ARITHMETIC ->
                new Diagnosis(
                        Kind.ARITHMETIC,
                        "The arithmetic load gave wrong results, as heat, a low voltage or too high a clock makes it do.");
            case LINK ->
                new Diagnosis(
                        Kind.LINK,
                        "Data was damaged on its way "
                                + (map.first().stream().anyMatch(Diagnosis::readRightAgain) ? "from" : "to")
                                + " the device, as by a bad riser, slot or cable.");
            case MEMORY -> ofMemory(map);
        };
    }

    private static boolean readRightAgain(ErrorMap.Word word) {
        return Objects.equals(word.secondRead(), word.expected());
    }

    private static Diagnosis ofMemory(ErrorMap map) {
        List<ErrorMap.Word> misplaced =
                map.first().stream().filter(word -> word.dataOf() != null).toList();
        if (2 * misplaced.size() > map.first().size()) {
            return ofMisplacedData(misplaced);
        } else if (!map.first().isEmpty() && map.first().stream().allMatch(Diagnosis::readRightAgain)) {
            return new Diagnosis(
                    Kind.BAD_READS,
                    "Each word was right when it was read again, so it looks like bad transfers from sound cells, as from too high a memory clock.");
        } else if (map.first().stream().mapToLong(ErrorMap.Word::times).sum() == map.words()) {
            List<Diagnosis> cells = map.first().stream().map(Diagnosis::ofCell).toList();
            return cells.size() == 1
                    ? cells.getFirst()
                    : new Diagnosis(
                            Kind.SEVERAL_CELLS,
                            Text.count(cells.size(), "separate word") + " went wrong. "
                                    + cells.stream()
                                            .limit(3)
                                            .map(Diagnosis::sentence)
                                            .collect(joining(" ")));
        }
        long covered = map.ranges().stream()
                .mapToLong(range -> range.end() - range.start().offset())
                .sum();
        if (map.flips().size() <= FEW_POSITIONS) {
            return new Diagnosis(
                    Kind.DATA_LINES,
                    "Many words are wrong, but only in "
                            + bits(map.flips().stream()
                                    .mapToLong(flips -> 1L << flips.bit())
                                    .sum()) + ", so it looks like a bad data line or one chip.");
        }
        return covered < REGION_SHARE * (double) map.testedBytes()
                ? new Diagnosis(
                        Kind.REGION,
                        "The errors lie in " + Text.count(map.ranges().size(), "range") + " that cover "
                                + Sizes.rounded(covered) + ", so it looks like a bad row, bank or chip.")
                : new Diagnosis(
                        Kind.WIDESPREAD,
                        "The errors lie all over the memory and in many bits, so it looks like its clock, its supply, its controller or the driver.");
    }

    private static Diagnosis ofMisplacedData(List<ErrorMap.Word> words) {
        ErrorMap.Word first = words.getFirst();
        ErrorMap.Place home = requireNonNull(first.dataOf());
        long apart = first.place().offset() ^ home.offset();
        return Long.bitCount(apart) == 1
                        && words.stream()
                                .allMatch(word -> new ErrorMap.Place(
                                                word.place().object(),
                                                word.place().offset() ^ apart)
                                        .equals(word.dataOf()))
                ? new Diagnosis(
                        Kind.ADDRESS_LINE,
                        "Offsets that differ only in bit " + Long.numberOfTrailingZeros(apart)
                                + " reach the same cells, so it looks like a dead address line.")
                : new Diagnosis(
                        Kind.SHARED_MEMORY,
                        "Words hold the data of other words, such as " + first.place() + " that of " + home
                                + ", so it looks as if the same memory was handed out twice.");
    }

    private static Diagnosis ofCell(ErrorMap.Word word) {
        long wrong = word.expected() ^ word.found();
        String where = "At " + word.place() + ", " + bits(wrong);
        if (word.afterRewrite() != null && word.afterRewrite() != word.expected()) {
            return new Diagnosis(
                    Kind.STUCK_BIT,
                    where + " stayed wrong when written again, so it looks stuck"
                            + (Long.bitCount(wrong) > 1 ? "." : (word.found() & wrong) != 0 ? " at 1." : " at 0."));
        } else if (readRightAgain(word)) {
            return new Diagnosis(
                    Kind.BAD_READS, where + " was right when read again, so it looks like a bad transfer.");
        } else if (word.onlyAfterRest()) {
            return new Diagnosis(
                    Kind.FADING_BIT,
                    where + " went wrong only after a rest, so it looks like a cell that fades"
                            + (word.times() > 1 ? "." : ", or a rare flip."));
        }
        return word.times() > 1
                ? new Diagnosis(
                        Kind.DISTURBED_BIT,
                        where
                                + " can be written but keeps changing, so it looks like a cell that is coupled to another, or one that fades quickly.")
                : new Diagnosis(
                        Kind.RARE_FLIP,
                        where
                                + " was wrong once and could be written again, so it looks like a rare flip; a longer run shows whether it repeats.");
    }

    private static String bits(long mask) {
        int count = Long.bitCount(mask);
        return count > FEW_POSITIONS
                ? count + " bits"
                : (count == 1 ? "bit " : "bits ")
                        + BitSet.valueOf(new long[] {mask}).stream()
                                .mapToObj(Integer::toString)
                                .collect(joining(", "));
    }
}
