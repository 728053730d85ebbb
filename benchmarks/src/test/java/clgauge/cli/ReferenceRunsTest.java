package clgauge.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import clgauge.analysis.compare.Criteria;
import clgauge.common.AtomicFile;
import clgauge.common.Text;
import clgauge.model.Figure;
import clgauge.model.Observation;
import clgauge.model.Run;
import clgauge.model.Series;
import clgauge.report.page.Page;
import clgauge.report.page.RunReport;
import clgauge.report.page.Table;
import clgauge.store.FigureSheet;
import clgauge.stress.records.StressRecords;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Stored runs must open, whole, in every later release. Those under format-1 are as the first release wrote them. */
class ReferenceRunsTest {
    private static final Path REFERENCE = Path.of("../results/reference");

    @ParameterizedTest
    @CsvSource({
        "format-1/h200, 55.2 GB/s",
        "format-1/pocl, 477 GFLOP/s",
        "h100-darktable, 428 ms",
        "h100-burn-in, the shortest rest was",
        "h100-stress, none was wrong",
        "format-1/h200-stress, '141,724 MiB'",
        "pocl, reached an interval of 3%"
    })
    void aStoredRunStillOpens(String name, String figure) {
        Path folder = REFERENCE.resolve(name);

        assertThat(StoredRuns.report(folder).text()).contains(figure);
        assertThat(StoredRuns.reader().read(folder).observations().values()).anyMatch(Observation::isOk);
    }

    @ParameterizedTest
    // The first release's jmh.json holds each fork's mean rate, which is a little above the rate at its mean time.
    @CsvSource({"format-1/h200, 1", "format-1/pocl, 3", "pocl, 0.001", "h100, 0.001"})
    void everyFileOfARunGivesEachCaseTheSameFigure(String name, double percent) {
        Path folder = REFERENCE.resolve(name);
        Map<Series, Observation> fromSamples = StoredRuns.reader().read(folder).observations();
        Map<Series, Observation> fromJmh =
                StoredRuns.reader().read(folder.resolve("jmh.json")).observations();

        assertThat(FigureSheet.RESULTS.read(folder))
                .filteredOn(row -> row.value() != null
                        && row.metric()
                                .equals(
                                        fromSamples.get(row.series()).unit().equals("us")
                                                ? Figure.TIME
                                                : Figure.THROUGHPUT))
                .hasSize((int)
                        fromSamples.values().stream().filter(Observation::isOk).count())
                .hasSizeGreaterThanOrEqualTo(46)
                .allSatisfy(row -> assertThat(List.of(fromSamples.get(row.series()), fromJmh.get(row.series())))
                        .allSatisfy(
                                each -> assertThat(each.value()).isCloseTo(row.value(), withinPercentage(percent))));
    }

    @ParameterizedTest
    @ValueSource(strings = {"format-1/h200", "format-1/pocl"})
    void aRunWithoutDeclarationsShowsEveryScorecardRowAndChartThatItsOwnReportHad(String name) throws IOException {
        Page page = StoredRuns.report(REFERENCE.resolve(name)).page();
        String stored = Files.readString(REFERENCE.resolve(name).resolve("report.html"));
        Table scorecard = page.sections().getFirst().table();
        assertThat(scorecard.rows().stream()
                        .flatMap(row -> row.cells().stream())
                        .filter(cell -> !cell.isEmpty()))
                .containsExactlyElementsOf(Pattern.compile("<td[^>]*>([^<]+)</td>")
                        .matcher(stored.substring(0, stored.indexOf("</table>")))
                        .results()
                        .map(cell -> cell.group(1).replace("&#39;", "'"))
                        .toList());
        assertThat(page.sections().stream()
                        .flatMap(section -> section.charts().stream())
                        .map(chart -> Text.slug(chart.name()) + ".png"))
                .containsExactlyInAnyOrder(
                        REFERENCE.resolve(name).resolve("charts").toFile().list());
    }

    @Test
    void whatFormatOneKeptInProseBecomesTyped(@TempDir Path folder) {
        assertThat(FigureSheet.RESULTS.read(REFERENCE.resolve("format-1/h200")))
                .filteredOn(row -> row.metric().equals(Figure.THROUGHPUT)
                        && row.series().benchmarkClass().equals("DeviceMemory"))
                .extracting(Figure::workload)
                .containsExactly("4GiB", "8192 x 8192", "width 4");
        AtomicFile.write(folder.resolve("attempts.csv"), "test,mode\n");
        AtomicFile.write(folder.resolve("stress.csv"), """
            test,mode,repetition,status,target_bytes,achieved_bytes,objects,verified,seconds,reported_bytes,detail,repeat
            buffer,single,1,reduced,9,5,1,true,1,9,"target lowered to 9: asked
            crashed at 6",java -jar benchmarks.jar stress
            buffer,single,2,pass,9,9,1,true,1,9,target lowered to 9: asked,
            """);
        assertThat(StressRecords.read(folder).results())
                .extracting(row -> row.finding() + " " + row.cause())
                .containsExactly("true crashed at 6", "false ");
    }

    @Test
    void twoModelsAreAChoiceWithRatiosAndNothingInRed(@TempDir Path folder) {
        Page page = CompareCommand.compare(
                        new ComparedRuns(
                                Stream.of("format-1/pocl", "h200", "h200-stress")
                                        .map(REFERENCE::resolve)
                                        .toList(),
                                false),
                        Criteria.USUAL,
                        () -> folder)
                .page();
        assertThat(page.sections().getFirst().text())
                .containsPattern("h200 wins \\d+ of \\d+, most clearly .*pocl wins \\d+");
        assertThat(page.sections().getFirst().table().text())
                .containsPattern("Compute, float +477 GFLOP/s +65,893 GFLOP/s +13\\d \\(\\d+ to \\d+\\)")
                .containsPattern("Cold build +\\d+ ms +[\\d.]+ s +0.0")
                .containsPattern("Usable capacity +not measured +138.4 GiB")
                .contains("Memory");
        assertThat(Stream.concat(
                        page.tiles().stream().map(Page.Tile::tone),
                        page.sections().stream()
                                .flatMap(section -> section.table().rows().stream())
                                .map(Table.Row::tone)))
                .doesNotContain(Table.Tone.BAD);
    }

    @Test
    void aStressRunOfAnotherDeviceIsRefused() {
        assertThatThrownBy(() -> new ComparedRuns(
                        Stream.of("pocl", "h100", "format-1/h200-stress")
                                .map(REFERENCE::resolve)
                                .toList(),
                        false))
                .hasMessageContaining("a device that none of the benchmark runs measured");
    }

    @Test
    void aCardsScorecardLeadsWithBuildLoadAndReadAndShowsItsLinksShareAndItsCaches() {
        RunReport report = StoredRuns.report(REFERENCE.resolve("h100"));
        assertThat(report.page().sections().getFirst().table().text())
                .containsPattern(
                        "^scorecard.*\nCold build.*\nCold load.*\n(First result.*\n){2}Read, pinned +55.2 GB/s .* 88% of 63.0 ")
                .containsPattern("Latency, cache 2 +145 ns .*holds 16MiB, not 64MiB");
        assertThat(report.page().sections())
                .filteredOn(section -> section.heading().equals("Roofline"))
                .singleElement()
                .satisfies(section -> assertThat(section.text()).contains("21.2 for 'Compute, float'"));
    }

    @Test
    void aQuickRunMeetsTheReferencesOnItsOwnCasesAndADisturbedFigureWinsAndLosesNothing(@TempDir Path folder)
            throws IOException {
        AtomicFile.write(
                folder.resolve(Run.FILE),
                Files.readString(REFERENCE.resolve("pocl").resolve(Run.FILE)));
        for (FigureSheet sheet : FigureSheet.values()) {
            AtomicFile.write(
                    sheet.in(folder),
                    Files.readString(sheet.in(REFERENCE.resolve("pocl")))
                            .lines()
                            .filter(line ->
                                    line.matches("benchmark.*|ProgramBuild.build.*tables.*|Compute.peak,type=float.*"))
                            .map(line -> line.startsWith("Compute")
                                    ? line.replaceFirst(",false,(\\w+,[^,]*)$", ",true,$1")
                                    : line)
                            .collect(joining("\n")));
        }
        Page.Section choice = new ComparedRuns(List.of(folder), true)
                .report(Criteria.USUAL)
                .page()
                .sections()
                .getFirst();

        assertThat(choice.text())
                .contains("reference-h100 wins 1 of 1: 'Cold build' by 2.0", "Other work disturbed some figures");
        assertThat(choice.table().text())
                .containsPattern("Compute, float +197 GFLOP/s \\(disturbed\\) +65,895 GFLOP/s +65,893");
    }
}
