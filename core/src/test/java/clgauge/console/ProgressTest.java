package clgauge.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class ProgressTest {
    private static String twoSteps(boolean terminal) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (Progress progress = new Progress(2, new PrintStream(bytes, true, UTF_8), terminal)) {
            progress.begin("one");
            progress.begin("two");
        }
        return bytes.toString(UTF_8);
    }

    @Test
    void workThatEndsWithItsTimeShowsTheTimeLeft() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (boolean terminal : List.of(true, false)) {
            new Progress(0, new PrintStream(bytes, true, UTF_8), terminal)
                    .begin("one", Duration.ofSeconds(20), Duration.ofSeconds(100));
        }

        assertThat(bytes.toString(UTF_8)).contains("[####----------------] at most 1:20 left  one", "[20/100 s] one");
    }

    @Test
    void aTerminalGetsABarAndALogGetsLines() {
        assertThat(twoSteps(true))
                .containsPattern("\\[#{10}-{10}] 2/2 \\d+:\\d\\d left  two")
                .doesNotContain("\n");
        assertThat(twoSteps(false).lines()).containsExactly("[1/2] one", "[2/2] two");
    }
}
