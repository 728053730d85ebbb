package clgauge.stress.report;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import clgauge.common.Sizes;
import clgauge.common.Text;
import clgauge.model.Run;
import clgauge.opencl.DeviceInfo;
import clgauge.report.chart.Chart;
import clgauge.report.chart.RowChart;
import clgauge.report.chart.StepChart;
import clgauge.report.export.JUnitXml;
import clgauge.report.page.Page;
import clgauge.report.page.RunReport;
import clgauge.report.page.Table;
import clgauge.stress.records.Attempt;
import clgauge.stress.records.Diagnosis;
import clgauge.stress.records.Evidence;
import clgauge.stress.records.StressOutcome;
import clgauge.stress.records.StressResult;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** An allocation run: how much each test got, and the way there. */
public record StressReport(Run run, StressOutcome outcome) implements RunReport {
    private static final int MOST_PATH_CHARTS = 6;

    private static String share(double bytes, long target) {
        // Rounded down, so that a miss never reads as the mark that it missed.
        return target == 0 ? "" : String.format(Locale.ROOT, "%.1f%%", Math.floor(1000 * bytes / target) / 10);
    }

    private static Table.Tone tone(StressResult result) {
        return result.finding()
                ? Table.Tone.BAD
                : result.status() == StressResult.Status.PASS && result.verified() ? Table.Tone.GOOD : Table.Tone.WARN;
    }

    private static String status(StressResult result) {
        return Text.word(result.status())
                + (result.finding() && result.status() != StressResult.Status.FAIL ? " after a crash or hang" : "")
                + (result.verified() || result.achievedBytes() == null || result.achievedBytes() == 0
                        ? ""
                        : ", UNVERIFIED");
    }

    private Map<String, List<StressResult>> byTest() {
        return outcome.results().stream()
                .collect(groupingBy(StressResult::test, LinkedHashMap::new, Collectors.toList()));
    }

    private String name(StressResult result) {
        return name(result.test(), result.repetition());
    }

    private String name(String test, int repetition) {
        return test + (outcome.results().stream().anyMatch(other -> other.repetition() > 1) ? " #" + repetition : "");
    }

    /** Describes, by test, the errors of a test that never came to its verdict. */
    private Map<String, String> unjudgedErrors() {
        return outcome.evidence().stream()
                .filter(each -> !each.errors().isEmpty()
                        && outcome.results().stream()
                                .noneMatch(result ->
                                        result.test().equals(each.test()) && result.repetition() == each.repetition()))
                .collect(toMap(
                        each -> name(each.test(), each.repetition()),
                        each -> each.errors().stream().map(Diagnosis::describe).collect(joining("\n"))));
    }

    private Stream<Evidence> burnIns() {
        return outcome.evidence().stream().filter(each -> !each.timeline().isEmpty());
    }

    private List<Attempt> attemptsOf(StressResult result) {
        return outcome.attempts().stream()
                .filter(attempt -> attempt.belongsTo(result))
                .toList();
    }

    /** Empty unless every repetition has a size. */
    private static OptionalDouble mean(List<StressResult> repetitions) {
        return repetitions.stream().anyMatch(result -> result.achievedBytes() == null)
                ? OptionalDouble.empty()
                : repetitions.stream()
                        .mapToLong(result -> requireNonNull(result.achievedBytes()))
                        .average();
    }

    private Table table() {
        Table table = new Table(
                "test", "mode", "status", ">target", ">achieved", ">of target", ">objects", ">attempts", ">seconds");
        byTest().forEach((test, repetitions) -> {
            for (StressResult result : repetitions) {
                Long achieved = result.achievedBytes();
                table.add(
                        tone(result),
                        name(result),
                        result.mode(),
                        status(result),
                        result.targetBytes() == 0 ? "" : Sizes.mebibytes(result.targetBytes()),
                        achieved == null ? "" : Sizes.mebibytes(achieved),
                        achieved == null ? "" : share((double) achieved, result.targetBytes()),
                        achieved == null ? "" : Integer.toString(result.objects()),
                        Integer.toString(attemptsOf(result).size()),
                        Text.figure(result.seconds()));
            }
            if (repetitions.size() > 1) {
                mean(repetitions)
                        .ifPresent(mean -> table.add(
                                test + " mean",
                                repetitions.getFirst().mode(),
                                "",
                                "",
                                Sizes.mebibytes(Math.round(mean)),
                                "",
                                "",
                                "",
                                ""));
            }
        });
        return table;
    }

    /** Each note once, with the tests that it holds for. */
    private Map<String, String> notes() {
        return outcome.results().stream()
                .filter(result -> !result.detail().isEmpty())
                .collect(groupingBy(
                        result ->
                                result.detail() + (result.repeat().isEmpty() ? "" : "\nRepeat it: " + result.repeat()),
                        LinkedHashMap::new,
                        Collectors.mapping(this::name, joining(", "))));
    }

    @Override
    public String text() {
        StringBuilder text = new StringBuilder(table().text());
        burnIns()
                .forEach(each -> text.append("\n"
                        + BurnInSection.table(name(each.test(), each.repetition()), each)
                                .text()));
        unjudgedErrors()
                .forEach((test, errors) ->
                        text.append(Text.printable("\n" + test + ", before it was cut short:\n" + errors.indent(4))));
        notes().forEach((note, tests) -> text.append(Text.printable("\n" + tests + ":\n" + note.indent(4))));
        if (isShownSound()) {
            text.append(
                    "\nEvery word of the memory that was achieved was written and read back, and none was wrong.\n");
        }
        return text.toString();
    }

    private boolean isShownSound() {
        return run.finished() != null
                && !outcome.hasFinding()
                && outcome.results().stream().anyMatch(StressResult::verified)
                && outcome.results().stream()
                        .allMatch(result -> result.verified() || result.status() == StressResult.Status.SKIPPED);
    }

    @Override
    public Page page() {
        List<Page.Tile> tiles = new ArrayList<>();
        byTest().forEach((test, repetitions) -> {
            StressResult worst = Collections.max(repetitions, Comparator.comparing(StressReport::tone));
            OptionalDouble mean = mean(repetitions);
            tiles.add(
                    mean.isEmpty()
                            ? new Page.Tile(test, status(worst), "see the notes", tone(worst))
                            : new Page.Tile(
                                    test,
                                    Sizes.mebibytes(Math.round(mean.getAsDouble())),
                                    status(worst) + ": " + share(mean.getAsDouble(), worst.targetBytes())
                                            + " of the target, " + worst.mode(),
                                    tone(worst)));
        });
        Table notes = new Table("tests", "note");
        notes().forEach((note, tests) -> notes.add(tests, note));
        Table tried = new Table("test", ">repetition", ">size", "outcome", ">seconds", "detail");
        outcome.attempts()
                .forEach(attempt -> tried.add(
                        attempt.outcome().isFinding() ? Table.Tone.BAD : Table.Tone.PLAIN,
                        attempt.test(),
                        Integer.toString(attempt.repetition()),
                        Sizes.mebibytes(attempt.bytes()),
                        Text.word(attempt.outcome()),
                        Text.figure(attempt.seconds()),
                        attempt.detail()));
        List<Page.Section> sections = new ArrayList<>(List.of(new Page.Section("Notes", "", notes)));
        outcome.evidence()
                .forEach(each -> each.errors()
                        .forEach(map -> sections.add(ErrorSections.of(name(each.test(), each.repetition()), map))));
        burnIns().forEach(each -> sections.add(BurnInSection.of(name(each.test(), each.repetition()), each)));
        sections.addAll(List.of(
                new Page.Section(
                        "Memory that could be used",
                        "A size counts once it was all held together and a kernel had checked every word.",
                        sizes(),
                        table()),
                new Page.Section("Back-off", "The sizes that were tried, in order.", paths(), tried)));
        return Page.ofRun(run, tiles, sections);
    }

    private List<Chart> sizes() {
        RowChart chart = new RowChart("sizes", "Reported, target and achieved size", "MiB");
        byTest().forEach((test, repetitions) -> {
            StressResult first = repetitions.getFirst();
            if (first.targetBytes() > 0) {
                chart.add(test, "reported", new Chart.Point(0, Math.floor((double) first.reportedBytes() / Sizes.MIB)));
                chart.add(test, "target", new Chart.Point(0, (double) first.targetBytes() / Sizes.MIB));
                mean(repetitions).stream()
                        .filter(mean -> mean > 0)
                        .forEach(mean -> chart.add(test, "achieved", new Chart.Point(0, mean / Sizes.MIB)));
            }
        });
        return chart.asBars().ifAny();
    }

    /** One chart for each different path, the longest first. */
    private List<Chart> paths() {
        Map<List<String>, List<StressResult>> byPath = outcome.results().stream()
                .filter(result -> !attemptsOf(result).isEmpty())
                .collect(groupingBy(
                        result -> attemptsOf(result).stream()
                                .map(attempt -> attempt.bytes() + " " + attempt.outcome())
                                .toList(),
                        LinkedHashMap::new,
                        Collectors.toList()));
        return byPath.entrySet().stream()
                .sorted(Comparator.comparingInt(path -> -path.getKey().size()))
                .limit(byPath.keySet().stream().anyMatch(path -> path.size() > 1) ? MOST_PATH_CHARTS : 1)
                .map(path -> path(path.getValue()))
                .toList();
    }

    private Chart path(List<StressResult> sharing) {
        List<Chart.Point> line = new ArrayList<>();
        Map<String, List<Chart.Point>> marks = new LinkedHashMap<>();
        for (Attempt attempt : attemptsOf(sharing.getFirst())) {
            Chart.Point point = new Chart.Point(line.size() + 1, (double) attempt.bytes() / Sizes.MIB);
            line.add(point);
            marks.computeIfAbsent(Text.word(attempt.outcome()), _ -> new ArrayList<>())
                    .add(point);
        }
        String subject =
                name(sharing.getFirst()) + (sharing.size() > 1 ? " and " + (sharing.size() - 1) + " more" : "");
        return new StepChart(
                "back-off " + name(sharing.getFirst()),
                "Back-off path: " + subject,
                "attempt",
                "size (MiB)",
                Map.of("path", line),
                marks,
                List.of());
    }

    @Override
    public List<JUnitXml.Entry> tests() {
        Stream<JUnitXml.Entry> unjudged = unjudgedErrors().entrySet().stream()
                .map(errors ->
                        new JUnitXml.Entry("stress", errors.getKey(), JUnitXml.Outcome.FAILED, errors.getValue(), 0));
        return Stream.concat(
                        unjudged,
                        outcome.results().stream()
                                .map(result -> new JUnitXml.Entry(
                                        "stress." + result.mode(),
                                        name(result),
                                        result.finding()
                                                ? JUnitXml.Outcome.FAILED
                                                : result.status() == StressResult.Status.SKIPPED
                                                        ? JUnitXml.Outcome.SKIPPED
                                                        : JUnitXml.Outcome.PASSED,
                                        (status(result)
                                                        + (result.achievedBytes() == null
                                                                ? ""
                                                                : ", " + Sizes.mebibytes(result.achievedBytes())
                                                                        + " of "
                                                                        + Sizes.mebibytes(result.targetBytes()))
                                                        + (result.detail().isEmpty() ? "" : ": " + result.detail())
                                                        + "\n"
                                                        + result.repeat())
                                                .strip(),
                                        result.seconds())))
                .toList();
    }

    /** Says what the run starts from, before its first test. */
    public static String opening(DeviceInfo.Limits limits, long seed) {
        return "Reported: largest allocation " + Sizes.mebibytes(limits.maxAllocation()) + ", global memory "
                + Sizes.mebibytes(limits.globalMemory()) + ". Seed: " + seed;
    }
}
