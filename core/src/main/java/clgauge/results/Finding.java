package clgauge.results;

import clgauge.common.Text;
import java.nio.file.Path;
import java.util.List;

/** Something that failed in a run, whatever its kind: it makes a night red. */
public record Finding(String run, String subject, String detail) {
    /** {@code name} is what to call the run. */
    static List<Finding> in(Path folder, RunInfo info, String name) {
        return switch (info.kind()) {
            case "check" ->
                Check.read(folder).stream()
                        .filter(check -> check.isFile() && check.status().isFinding())
                        .map(check -> new Finding(
                                name, "check " + check.file(), Text.word(check.status()) + ": " + check.detail()))
                        .toList();
            case "stress" ->
                StressResult.read(folder).stream()
                        .filter(StressResult::isFinding)
                        .map(result -> new Finding(
                                name, "stress " + result.test(), Text.word(result.status()) + ": " + result.detail()))
                        .toList();
            default ->
                Result.Sheet.SAMPLES.read(folder, Result.TIME::equalsIgnoreCase).stream()
                        .filter(result -> result.status().isFinding())
                        .map(result -> new Finding(
                                name, result.series().label(), Text.word(result.status()) + ": " + result.detail()))
                        .toList();
        };
    }
}
