package clgauge.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import clgauge.harness.plan.PlannedCase;
import clgauge.harness.worker.Outcome;
import clgauge.harness.worker.Sample;
import clgauge.harness.worker.TrialNotes;
import clgauge.model.Bound;
import clgauge.model.Contention;
import clgauge.model.Figure;
import clgauge.model.Quality;
import clgauge.model.Series;
import java.util.List;
import java.util.Map;
import org.HdrHistogram.Histogram;
import org.junit.jupiter.api.Test;

class CaseRecordTest {
    private final CaseRecord record =
            new CaseRecord(new PlannedCase("m", new Series("A.b", Map.of(), "avgt", 1), null, null), 0.03);

    private void addFork(long operations, long nanoseconds) {
        add(operations, nanoseconds, false);
    }

    private Bound bound = Bound.LINK;

    private void add(long operations, long nanoseconds, boolean disturbed) {
        Histogram histogram = TrialNotes.newHistogram();
        histogram.recordValueWithCount(nanoseconds, operations);
        Sample sample = new Sample((double) nanoseconds / 1e3, null, List.of(), "", "", bound, Contention.NONE, null);
        record.add(new Outcome.Figures(sample, Map.of("", histogram)), disturbed);
    }

    @Test
    void aCardsIntervalIsNoNarrowerThanAStepOfItsClock() {
        bound = Bound.DEVICE;
        addFork(1, 1000);
        addFork(1, 1000);

        assertThat(record.results().getFirst().high()).isCloseTo(1.0075, within(1e-4));
    }

    @Test
    void disturbedSamplesServeOnlyUntilThereAreEnoughOthers() {
        add(1, 2000, true);
        add(1, 1000, false);
        add(1, 1000, false);
        add(1, 2000, true);
        assertThat(record.results())
                .singleElement()
                .returns(1.5, Figure::value)
                .returns(new Quality(Bound.LINK, 0, true, true), Figure::quality);

        add(1, 1000, false);
        assertThat(record.results())
                .singleElement()
                .returns(1.0, Figure::value)
                .returns(new Quality(Bound.LINK, 2, false, false), Figure::quality);
        assertThat(record.sampleRows()).extracting(Figure::forks).containsExactly(1, 2, 3);
    }

    @Test
    void percentilesAppearOnlyWithEnoughOperations() {
        addFork(19, 1000);
        assertThat(record.results()).extracting(Figure::metric).containsExactly("time");
        addFork(980, 1000);
        assertThat(record.results()).extracting(Figure::metric).containsExactly("time", "p50", "max");
        addFork(1, 1000);
        assertThat(record.results()).extracting(Figure::metric).containsExactly("time", "p50", "p99", "max");
    }

    @Test
    void histogramsAreMergedNotAveraged() {
        addFork(9000, 1000);
        addFork(1000, 2000);

        assertThat(record.results()).extracting(Figure::value).containsExactly(1.5, 1.0, 2.0, 2.0);
    }
}
