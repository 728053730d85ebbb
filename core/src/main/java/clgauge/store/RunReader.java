package clgauge.store;

import clgauge.common.Text;
import clgauge.common.UserError;
import clgauge.model.Finding;
import clgauge.model.Observation;
import clgauge.model.Run;
import clgauge.model.RunKind;
import clgauge.model.RunSummary;
import clgauge.model.Series;
import clgauge.store.foreign.JmhFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;

/** Reads run folders and JMH files. One reader's runs share their series, so that a long history stays small. */
public final class RunReader {
    private final Function<RunKind, RecordReader> readers;
    private final Supplier<Declarations> ownBenchmarks;
    private final Map<Series, Series> known = new ConcurrentHashMap<>();

    /** JMH's files have no place for declarations, so those that clgauge wrote are read with {@code ownBenchmarks}. */
    public RunReader(Function<RunKind, RecordReader> readers, Supplier<Declarations> ownBenchmarks) {
        this.readers = readers;
        this.ownBenchmarks = ownBenchmarks;
    }

    public RunSummary read(Path path) {
        if (Files.isDirectory(path)) {
            Run run = RunFile.read(path);
            return read(path, run)
                    .orElseThrow(() -> new UserError(path + " is a '" + Text.word(run.kind())
                            + "' run, which can be compared only with others of its kind"));
        }
        RunSummary file = JmhFile.read(path, series -> ownBenchmarks.get().isJudgedByRate(series));
        return new RunSummary(file.name(), null, file.facts(), shared(file.observations()));
    }

    Optional<RunSummary> read(Path folder, Run run) {
        return readers.apply(run.kind())
                .observations(folder, run)
                .map(observations -> new RunSummary(folder.toString(), run, run.facts(), shared(observations)));
    }

    List<Finding> findings(Path folder, Run run, String name) {
        return readers.apply(run.kind()).findings(folder, name);
    }

    private Map<Series, Observation> shared(Map<Series, Observation> observations) {
        Map<Series, Observation> shared = new LinkedHashMap<>();
        observations.forEach(
                (series, observation) -> shared.put(known.computeIfAbsent(series, first -> first), observation));
        return shared;
    }
}
