package clgauge.cli;

import clgauge.model.Series;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Narrows a command to what a history finds suspect tonight. */
final class RecheckOption {
    @Option(
            names = "--suspects-of",
            paramLabel = "HISTORY",
            description = "Measure only what this history finds suspect, as a second look at its newest run.")
    @Nullable
    Path history;

    <T> RunOptions.Work<T> among(List<T> items, Function<T, Series> seriesOf) {
        if (history == null) {
            return RunOptions.Work.everywhere(items);
        }
        Map<String, Set<Series>> suspects = HistoryCommand.suspects(history);
        return new RunOptions.Work<>(
                identity -> items.stream()
                        .filter(item ->
                                suspects.getOrDefault(identity, Set.of()).contains(seriesOf.apply(item)))
                        .toList(),
                true);
    }
}
