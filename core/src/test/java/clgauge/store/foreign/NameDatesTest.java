package clgauge.store.foreign;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NameDatesTest {
    private static final List<String> SPELLINGS = List.of(
            "uuuu-MM-dd",
            "uuuuMMdd",
            "uuuuMMdd'T020000Z'",
            "uuuu/M/d",
            "MM-dd-uuuu",
            "dd-MM-uuuu",
            "d.M.uuuu",
            "M_d_uuuu",
            "ddMMuuuu",
            "MMdduuuu",
            "dd-MMM-uuuu",
            "MMM-d-uuuu",
            "ddMMMuuuu",
            "MMMM d, uuuu",
            "uuuu-MMM-dd");

    @Property(seed = "14", tries = 300)
    void aMonthOfNightsIsReadRightlyInAnySpelling(
            @ForAll @IntRange(max = 1000) int start, @ForAll @IntRange(max = 14) int spelling) {
        DateTimeFormatter format = DateTimeFormatter.ofPattern(SPELLINGS.get(spelling), Locale.US);
        Map<String, LocalDate> truth = IntStream.range(start, start + 30)
                .mapToObj(LocalDate.of(2026, 1, 1)::plusDays)
                .collect(toMap(date -> "jmh-" + format.format(date) + ".json", date -> date));

        assertThat(NameDates.of(List.copyOf(truth.keySet()))).isEqualTo(truth);
    }

    @ParameterizedTest
    @CsvSource({
        "12-01-2026 12-02-2026 01-03-2026 02-01-2026, ambiguous",
        "01-02-03 03-02-01, ambiguous",
        "12-16-2026 12-17-2026 01-04-2027 latest, latest",
        "12-16-2026 12-17-2026 18-12-2026, 18-12-2026"
    })
    void anOrderIsNeverGuessed(String names, String cause) {
        assertThatThrownBy(() -> NameDates.of(List.of(names.split(" ", -1))))
                .hasMessageContaining(cause)
                .hasMessageContaining("year-month-day");
    }

    @Test
    void numbersThatAreNoDatesAreLeftAlone() {
        assertThat(NameDates.of(List.of("v1.10.12.json", "v1.11.0.json", "night-9.json")))
                .isEmpty();
        assertThat(NameDates.of(List.of("build-48151623.json", "build-48151699.json")))
                .isEmpty();
    }
}
