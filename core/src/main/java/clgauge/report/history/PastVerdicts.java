package clgauge.report.history;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import clgauge.analysis.history.SeriesVerdict;
import clgauge.common.UserError;
import clgauge.store.HistoryFolder;
import clgauge.store.format.Csv;
import java.nio.file.Path;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/** Holds the verdicts that a history's folder has kept, so that the site can show which nights were red. */
final class PastVerdicts {
    /** {@code failing} counts one device's series that were regressed or broken, unless the verdict cannot be read. */
    record Verdict(String folder, Optional<Long> failing) {
        boolean isRed() {
            return failing.orElse(0L) > 0;
        }

        String summary() {
            return failing.map(count -> count > 0 ? count + " regressed or broken" : "report")
                    .orElse("unreadable");
        }
    }

    /** This maps each verdict's folder to its counts by device. */
    private final NavigableMap<String, Optional<Map<String, Long>>> failing;

    PastVerdicts(Path root) {
        failing = new TreeMap<>(HistoryFolder.verdicts(root).parallelStream()
                .collect(toMap(name -> name, name -> failingByDevice(root.resolve(name)))));
    }

    private static Optional<Map<String, Long>> failingByDevice(Path folder) {
        try {
            return Optional.of(Csv.read(folder.resolve(HistoryReport.FILE), "series", Map.of()).stream()
                    .filter(row ->
                            row.constant("status", SeriesVerdict.Status.class).failsGate())
                    .collect(groupingBy(row -> row.text("device"), counting())));
        } catch (UserError unreadable) {
            // An old verdict that was cut short must not cost tonight's site.
            return Optional.empty();
        }
    }

    /** Returns the first verdict whose folder sorts after {@code run}. */
    Optional<Verdict> after(String run, String device) {
        return Optional.ofNullable(failing.higherEntry(run))
                .map(entry ->
                        new Verdict(entry.getKey(), entry.getValue().map(counts -> counts.getOrDefault(device, 0L))));
    }
}
