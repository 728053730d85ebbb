package clgauge.harness;

import static org.assertj.core.api.Assertions.assertThat;

import clgauge.results.Result;
import clgauge.results.Series;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CaseRecordTest {
    private final CaseRecord record =
            new CaseRecord(new PlannedCase("m", new Series("A.b", Map.of(), "avgt", 1), false));

    private void addFork(long operations, long nanoseconds) {
        ForkNotes notes = new ForkNotes();
        notes.operations.recordValueWithCount(nanoseconds, operations);
        record.add(new ForkResult((double) nanoseconds / 1e3, notes, ""));
    }

    @Test
    void percentilesAppearOnlyWithEnoughOperations() {
        addFork(19, 1000);
        assertThat(record.results()).extracting(Result::metric).containsExactly("time");
        addFork(980, 1000);
        assertThat(record.results()).extracting(Result::metric).containsExactly("time", "p50", "max");
        addFork(1, 1000);
        assertThat(record.results()).extracting(Result::metric).containsExactly("time", "p50", "p99", "max");
    }

    @Test
    void histogramsAreMergedNotAveraged() {
        addFork(9000, 1000);
        addFork(1000, 2000);

        assertThat(record.results()).extracting(Result::value).containsExactly(1.5, 1.0, 2.0, 2.0);
    }
}
