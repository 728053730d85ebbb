package clgauge.store;

import clgauge.model.Finding;
import clgauge.model.Observation;
import clgauge.model.Run;
import clgauge.model.Series;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Says what the records of one kind of run mean to {@code compare} and {@code history}. */
public interface RecordReader {
    /** Returns nothing for a kind of run that has no figures. */
    Optional<Map<Series, Observation>> observations(Path folder, Run run);

    List<Finding> findings(Path folder, String runName);
}
