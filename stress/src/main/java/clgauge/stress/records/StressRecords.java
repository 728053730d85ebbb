package clgauge.stress.records;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import clgauge.common.Text;
import clgauge.model.Figure;
import clgauge.model.Finding;
import clgauge.model.Observation;
import clgauge.model.Run;
import clgauge.model.Series;
import clgauge.store.FormatOne;
import clgauge.store.RecordReader;
import clgauge.store.SensorSheet;
import clgauge.store.format.Csv;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;

/** Reads and writes the CSV files of a stress run. */
public final class StressRecords implements RecordReader {
    public static final String TARGET_SETTING = "target";

    private static final String RESULTS = "stress.csv";
    private static final String ATTEMPTS = "attempts.csv";
    private static final String TIMELINE = "burn_in.csv";

    /** The back-off stops within a hundredth of the target, and half of that serves as a standard deviation. */
    private static final double CAPACITY_RESOLUTION = 0.005;

    public static void write(Path folder, StressOutcome outcome) {
        Csv.write(
                folder.resolve(ATTEMPTS),
                List.of("test", "mode", "repetition", "bytes", "outcome", "detail", "seconds"),
                outcome.attempts().stream()
                        .map(row -> Csv.row(
                                row.test(),
                                row.mode(),
                                row.repetition(),
                                row.bytes(),
                                row.outcome(),
                                row.detail(),
                                row.seconds())));
        Csv.write(
                folder.resolve(RESULTS),
                List.of(
                        "test",
                        "mode",
                        "repetition",
                        "status",
                        "target_bytes",
                        "achieved_bytes",
                        "objects",
                        "verified",
                        "seconds",
                        "reported_bytes",
                        "detail",
                        "repeat",
                        "finding",
                        "cause"),
                outcome.results().stream()
                        .map(row -> Csv.row(
                                row.test(),
                                row.mode(),
                                row.repetition(),
                                row.status(),
                                row.targetBytes(),
                                row.achievedBytes(),
                                row.objects(),
                                row.verified(),
                                row.seconds(),
                                row.reportedBytes(),
                                row.detail(),
                                row.repeat(),
                                row.finding(),
                                row.cause())));
        ErrorSheet.write(folder, outcome.evidence());
        Csv.write(
                folder.resolve(TIMELINE),
                List.of(
                        "test",
                        "repetition",
                        "kind",
                        "activity",
                        "at_seconds",
                        "passes",
                        "work",
                        "seconds",
                        "rate",
                        "unit"),
                outcome.evidence().stream()
                        .flatMap(each -> each.timeline().stream()
                                .map(row -> Csv.row(
                                        each.test(),
                                        each.repetition(),
                                        row.kind(),
                                        row.name(),
                                        row.at(),
                                        row.passes(),
                                        row.work(),
                                        row.seconds(),
                                        row.rate(),
                                        row.unit()))));
        SensorSheet.write(
                folder,
                List.of("test", "repetition"),
                outcome.evidence().stream()
                        .flatMap(each -> each.sensors().stream()
                                .map(reading ->
                                        new SensorSheet.Row(List.of(each.test(), each.repetition()), reading))));
    }

    public static StressOutcome read(Path folder) {
        Map<List<Object>, Evidence> evidence = new LinkedHashMap<>();
        Function<Csv.Row, Evidence> owner = row -> evidence.computeIfAbsent(
                List.of(testOf(row), row.whole("repetition")),
                _ -> Evidence.growing(testOf(row), (int) row.whole("repetition")));
        rowsIfAny(folder.resolve(TIMELINE))
                .forEach(row -> owner.apply(row)
                        .timeline()
                        .add(new Activity(
                                row.constant("kind", Activity.Kind.class),
                                row.text("activity"),
                                row.number("at_seconds"),
                                row.number("passes"),
                                row.number("work"),
                                row.number("seconds"))));
        rowsIfAny(folder.resolve(SensorSheet.FILE))
                .forEach(row -> owner.apply(row).sensors().add(SensorSheet.parse(row)));
        ErrorSheet.read(folder, owner);
        return new StressOutcome(results(folder), attempts(folder), List.copyOf(evidence.values()));
    }

    /** A run's verdicts stand without its evidence, so a file of that may be absent. */
    static List<Csv.Row> rowsIfAny(Path file) {
        return Files.exists(file) ? Csv.read(file, "test", Map.of()) : List.of();
    }

    private static List<StressResult> results(Path folder) {
        return Csv.read(folder.resolve(RESULTS), "test", FormatOne.STRESS_COLUMNS).stream()
                .map(row -> new StressResult(
                        testOf(row),
                        row.text("mode"),
                        (int) row.whole("repetition"),
                        row.constant("status", StressResult.Status.class),
                        row.whole("target_bytes"),
                        row.text("achieved_bytes").isEmpty() ? null : row.whole("achieved_bytes"),
                        (int) row.whole("objects"),
                        row.flag("verified"),
                        row.number("seconds"),
                        row.whole("reported_bytes"),
                        row.message("detail"),
                        row.message("repeat"),
                        row.flag("finding"),
                        row.message("cause")))
                .toList();
    }

    private static List<Attempt> attempts(Path folder) {
        return Csv.read(folder.resolve(ATTEMPTS), "test", Map.of()).stream()
                .map(row -> new Attempt(
                        testOf(row),
                        row.text("mode"),
                        (int) row.whole("repetition"),
                        row.whole("bytes"),
                        row.constant("outcome", Attempt.Outcome.class),
                        row.message("detail"),
                        row.number("seconds")))
                .toList();
    }

    @Override
    public Optional<Map<Series, Observation>> observations(Path folder, Run run) {
        String target = run.settings().getOrDefault(TARGET_SETTING, "100%");
        return Optional.of(results(folder).stream()
                .collect(groupingBy(
                        row -> StressResult.series(row.test(), row.mode(), target),
                        LinkedHashMap::new,
                        Collectors.collectingAndThen(Collectors.toList(), StressRecords::capacity))));
    }

    private static Observation capacity(List<StressResult> repetitions) {
        for (StressResult row : repetitions) {
            if (row.finding() || !row.verified() || row.achievedBytes() == null) {
                return Observation.without(row.finding() ? Figure.Status.FAILED : Figure.Status.SKIPPED, row.cause());
            }
        }
        double[] sizes = repetitions.stream()
                .mapToDouble(row -> (double) requireNonNull(row.achievedBytes()))
                .toArray();
        Observation sampled = Observation.ofForks(DoubleStream.of(sizes).sum() / sizes.length, "B", sizes);
        return sampled.standardError() > CAPACITY_RESOLUTION ? sampled : sampled.withError(CAPACITY_RESOLUTION, 0);
    }

    @Override
    public List<Finding> findings(Path folder, String runName) {
        return results(folder).stream()
                .filter(StressResult::finding)
                .map(result -> new Finding(
                        runName, "stress " + result.test(), Text.word(result.status()) + ": " + result.detail()))
                .toList();
    }

    static String testOf(Csv.Row row) {
        return row.text("test").toLowerCase(Locale.ROOT);
    }
}
