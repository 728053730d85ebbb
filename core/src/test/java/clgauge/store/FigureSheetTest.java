package clgauge.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import clgauge.model.Bound;
import clgauge.model.Figure;
import clgauge.model.Quality;
import clgauge.model.Series;
import clgauge.process.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FigureSheetTest {
    private static Figure row(String text, double value) {
        return new Figure(
                new Series("A.b", Map.of("kernel", "k" + text + "k"), "avgt", 1),
                Figure.Status.OK,
                "time",
                value,
                "us",
                null,
                null,
                text,
                "",
                3,
                "",
                Quality.UNRECORDED);
    }

    @Property(seed = "4", tries = 200)
    void anyTextSurvives(@ForAll @Chars({'a', ',', ';', '"', '=', '\'', '%', '3', 'B', 'é', '-', '\n'}) String text)
            throws IOException {
        Path folder = Files.createTempDirectory("sheet");
        try {
            List<Figure> rows = List.of(row(text.strip(), 1.5e-7));
            FigureSheet.RESULTS.write(folder, rows);
            assertThat(FigureSheet.RESULTS.read(folder)).isEqualTo(rows);
        } finally {
            Scratch.delete(folder);
        }
    }

    @Test
    void howTheSamplingWentSurvives(@TempDir Path folder) {
        Figure plain = row("", 1);
        List<Figure> rows = List.of(new Figure(
                plain.series(),
                plain.status(),
                "time",
                1.0,
                "us",
                null,
                null,
                "",
                "width 4",
                3,
                "",
                new Quality(Bound.HOST_MEMORY, 2, true, false)));
        FigureSheet.RESULTS.write(folder, rows);

        assertThat(FigureSheet.RESULTS.read(folder)).isEqualTo(rows);
    }

    @Test
    void aSpreadsheetFindsNoFormula(@TempDir Path folder) {
        FigureSheet.RESULTS.write(folder, List.of(row("=1+1", 2)));

        assertThat(folder.resolve("results.csv"))
                .content(UTF_8)
                .contains(",'=1+1,")
                .endsWith("\r\n");
    }

    @Test
    void readsWhatASpreadsheetSavedAndRefusesWhatIsAmbiguous(@TempDir Path folder) throws IOException {
        String saved = """
                \uFEFFMy results;;

                Benchmark;Params;Mode;Threads;Status;Metric;Value;Unit;ci_low;ci_high;detail;forks;repeat
                ;;;;
                A.b;kernel=kk;avgt;1;OK;time;%s;us;;;;3;
                """;
        Files.writeString(folder.resolve("results.csv"), saved.replace("%s", "12,5"));
        assertThat(FigureSheet.RESULTS.read(folder)).containsExactly(row("", 12.5));

        Files.writeString(folder.resolve("results.csv"), saved.replace("%s", "12,500"));
        assertThatThrownBy(() -> FigureSheet.RESULTS.read(folder))
                .hasMessageContainingAll("line 5", "decimals or thousands");
    }
}
