package clgauge.report;

import clgauge.results.Result;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** The few figures that describe a device. */
final class Scorecard {
    /** {@code params} must all match; of the cases that do, the first by {@code preference} gives the figure. */
    private record Entry(
            String label,
            String benchmark,
            Map<String, String> params,
            String metric,
            Comparator<MeasuredCase> preference) {}

    record Line(String label, Result result) {}

    // The largest size, not the fastest, which on a CPU would be the one that fits its cache.
    private static final Comparator<MeasuredCase> LARGEST =
            Comparator.comparingLong(MeasuredCase::size).reversed();
    private static final Comparator<MeasuredCase> LARGEST_PROGRAM =
            Comparator.comparing(measured -> !measured.series().param("kernel").equals("large"));

    private static final List<Entry> ENTRIES = List.of(
            new Entry("Read, pinned", "BufferRead.blocking", Map.of("host", "pinned"), Result.THROUGHPUT, LARGEST),
            new Entry("Read, pageable", "BufferRead.blocking", Map.of("host", "pageable"), Result.THROUGHPUT, LARGEST),
            new Entry(
                    "Read latency",
                    "BufferRead.blocking",
                    Map.of("host", "pinned", "size", "4B"),
                    Result.TIME,
                    LARGEST),
            new Entry("Cold build", "ProgramBuild.build", Map.of("driverCache", "cold"), Result.TIME, LARGEST_PROGRAM),
            new Entry(
                    "First result from source",
                    "ProgramBuild.firstResult",
                    Map.of("driverCache", "cold"),
                    Result.TIME,
                    LARGEST_PROGRAM),
            new Entry(
                    "First result from a binary",
                    "BinaryLoad.firstResult",
                    Map.of("driverCache", "cold"),
                    Result.TIME,
                    LARGEST_PROGRAM));

    private Scorecard() {}

    static List<Line> of(List<MeasuredCase> cases) {
        List<Line> lines = new ArrayList<>();
        for (Entry entry : ENTRIES) {
            cases.stream()
                    .filter(measured ->
                            measured.isOk() && measured.series().benchmark().equals(entry.benchmark()))
                    .filter(measured -> measured.series()
                            .params()
                            .entrySet()
                            .containsAll(entry.params().entrySet()))
                    .min(entry.preference())
                    .map(measured -> measured.get(entry.metric()))
                    .ifPresent(result -> lines.add(new Line(entry.label(), result)));
        }
        return lines;
    }
}
