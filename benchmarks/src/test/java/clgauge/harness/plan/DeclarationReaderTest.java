package clgauge.harness.plan;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import clgauge.harness.declare.Cases;
import clgauge.harness.declare.Charted;
import clgauge.harness.declare.ExcludedCases;
import clgauge.harness.declare.FirstPhaseOf;
import clgauge.harness.declare.InRounds;
import clgauge.harness.declare.Measures;
import clgauge.harness.declare.NeedsBinary;
import clgauge.harness.declare.ScorecardRow;
import clgauge.harness.declare.Suite;
import clgauge.model.DecidedBy;
import clgauge.model.Declaration;
import clgauge.model.Family;
import clgauge.model.MainMetric;
import clgauge.model.Roof;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeclarationReaderTest {
    private static final Map<String, List<String>> PARAMS = Map.of("host", List.of("pinned", "heap"));

    /** No method here has JMH's annotation, which would put it into the catalogue. */
    @Measures(family = Family.DEVICE, metric = MainMetric.THROUGHPUT)
    @InRounds(warmUp = 1, measurement = 1)
    public static class Sloppy {
        @Cases(suite = Suite.QUICK, params = "host=pinned")
        @Charted(axis = "host")
        @ScorecardRow(label = "Sound", order = 1, decidedBy = DecidedBy.CARD, params = "host=heap")
        public void sound() {}

        @Cases(suite = Suite.QUICK, params = "hots=pinned")
        public void misspeltName() {}

        @Cases(suite = Suite.QUICK, params = "host=pined")
        public void misspeltValue() {}

        @Cases(suite = Suite.QUICK, params = "host=pinned, heap")
        public void straySpace() {}

        @ExcludedCases("host")
        public void noValue() {}

        @Charted(axis = "size")
        public void unknownAxis() {}

        @Charted(axis = "host", series = "{cache}")
        public void unknownLegend() {}

        @ScorecardRow(label = "x", order = 1, decidedBy = DecidedBy.CARD, params = "host=pinned,heap")
        public void twoValues() {}

        @ScorecardRow(label = "x", order = 1, decidedBy = DecidedBy.CARD, sweep = true)
        public void sweepWithoutSize() {}

        @FirstPhaseOf("sound")
        public void noSuchWhole() {}

        @ScorecardRow(label = "x", order = 1, decidedBy = DecidedBy.CARD, metric = "thruput")
        public void unknownMetric() {}

        @NeedsBinary
        public void noProgram() {}

        @InRounds(warmUp = 1, measurement = 0)
        public void neverMeasured() {}
    }

    private static Declaration read(String method) throws NoSuchMethodException {
        DeclarationReader reader = new DeclarationReader(Sloppy.class.getMethod(method), PARAMS);
        reader.caseGroups();
        reader.excluded();
        return reader.declaration();
    }

    @Test
    void defaultsComeFromTheClass() throws NoSuchMethodException {
        Declaration sound = read("sound");
        assertThat(sound.charts())
                .containsExactly(new Declaration.ChartPlace(
                        "Sloppy throughput", "Sloppy: throughput against host", "host", "", 0));
        assertThat(sound.scorecard())
                .containsExactly(new Declaration.ScorecardPlace(
                        "Sound", 1, DecidedBy.CARD, "throughput", Map.of("host", "heap"), Map.of(), false, Roof.NONE));
    }

    @ParameterizedTest
    @CsvSource({
        "misspeltName, no parameter 'hots'",
        "misspeltValue, host=pined",
        "straySpace, not among",
        "noValue, name=value",
        "unknownAxis, no parameter 'size'",
        "unknownLegend, no parameter 'cache'",
        "twoValues, one value of host",
        "sweepWithoutSize, role SIZE",
        "noSuchWhole, no other benchmark 'sound'",
        "noProgram, role PROGRAM",
        "unknownMetric, thruput",
        "neverMeasured, @InRounds"
    })
    void aWrongDeclarationIsNamed(String method, String cause) {
        assertThatThrownBy(() -> read(method)).hasMessageContainingAll("Sloppy." + method, cause);
    }

    @Test
    void aDeclarationOnAMethodThatIsNoBenchmarkIsNamed() {
        assertThatThrownBy(() -> DeclarationReader.requireNoIdleAnnotation(Sloppy.class))
                .hasMessageContaining("lacks @Benchmark");
    }
}
