package clgauge.report.history;

import static java.util.stream.Collectors.groupingBy;

import clgauge.analysis.history.SeriesVerdict;
import clgauge.common.Text;
import clgauge.report.export.Prometheus;
import clgauge.report.export.Readings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Gives Prometheus the count of series in each status, since a run's own export cannot know that it has regressed. */
public final class VerdictExport {
    private VerdictExport() {}

    /** Returns each device's file by its name. */
    public static Map<String, String> files(List<SeriesVerdict> verdicts) {
        Map<String, String> files = new HashMap<>();
        verdicts.stream()
                .collect(groupingBy(verdict -> verdict.latest().deviceIdentity()))
                .values()
                .forEach(own -> files.putAll(
                        Prometheus.file("history", own.getFirst().latest().info(), counts(own))));
        return files;
    }

    private static List<Readings.Gauge> counts(List<SeriesVerdict> verdicts) {
        return Stream.of(SeriesVerdict.Status.values())
                .map(status -> new Readings.Gauge(
                        "history_series",
                        "Series that have this status tonight.",
                        Map.of("status", Text.word(status)),
                        (double) verdicts.stream()
                                .filter(each -> each.status() == status)
                                .count()))
                .toList();
    }
}
