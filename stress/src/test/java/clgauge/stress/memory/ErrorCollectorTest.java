package clgauge.stress.memory;

import static org.assertj.core.api.Assertions.assertThat;

import clgauge.pattern.DataPattern;
import clgauge.process.Scratch;
import clgauge.stress.records.ErrorMap;
import clgauge.stress.records.Evidence;
import clgauge.stress.records.StressOutcome;
import clgauge.stress.records.StressRecords;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;

class ErrorCollectorTest {
    @Property(seed = "22", tries = 40)
    void everyWordIsCountedAndLiesInARangeOfASmallMapThatSurvivesItsFile(
            @ForAll @IntRange(min = 1, max = 5000) int count, @ForAll long seed) throws IOException {
        Random random = new Random(seed);
        ErrorCollector errors = new ErrorCollector(ErrorMap.Source.LINK, List.of(1L << 36));
        long[] offsets = random.longs(count, 0, 1L << 33).map(word -> 8 * word).toArray();
        LongStream.of(offsets)
                .forEach(offset -> errors.addFromHost(offset, Long.MIN_VALUE, 2, () -> offset % 16 == 0 ? null : -1L));
        ErrorMap map = errors.map().orElseThrow();
        assertThat(map.ranges()).hasSizeLessThan(300);
        assertThat(map.ranges().stream().mapToLong(ErrorMap.Range::words).sum()).isEqualTo(count);
        assertThat(LongStream.of(offsets))
                .allMatch(offset -> map.ranges().stream()
                        .anyMatch(range -> range.start().offset() <= offset && offset < range.end()));
        assertThat(map.flips()).containsExactly(new ErrorMap.Flips(1, count, 0), new ErrorMap.Flips(63, 0, count));

        Path folder = Files.createTempDirectory("errors");
        try {
            StressOutcome outcome = new StressOutcome(
                    List.of(), List.of(), List.of(new Evidence("buffer", 1, List.of(map), List.of(), List.of())));
            StressRecords.write(folder, outcome);
            assertThat(StressRecords.read(folder)).isEqualTo(outcome);
        } finally {
            Scratch.delete(folder);
        }
    }

    @Property(seed = "23")
    void randomDataSaysWhereItBelongsInEitherState(
            @ForAll long key,
            @ForAll @IntRange(max = 99) int object,
            @ForAll @LongRange(max = 1L << 36) long word,
            @ForAll boolean inverted) {
        Content content = Content.of(new RandomData(), key, 0);
        long value = new DataPattern(key + content.origin(object)).word(word);
        assertThat(content.homesOf(inverted ? ~value : value)).contains(new ErrorMap.Place(object, 8 * word));
    }
}
