package clgauge.harness;

import static java.nio.charset.StandardCharsets.UTF_8;

import clgauge.common.AtomicFile;
import clgauge.results.Series;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramLogWriter;

/** {@code <Class>.hlog}: one tagged histogram for each verified fork, in nanoseconds. */
final class LatencyLog {
    private LatencyLog() {}

    static void write(Path folder, String family, List<CaseRecord> records) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        HistogramLogWriter log = new HistogramLogWriter(new PrintStream(bytes, true, UTF_8));
        log.outputLogFormatVersion();
        log.outputComment("Nanoseconds of single operations; one interval for each fork");
        log.outputLegend();
        for (CaseRecord record : records) {
            Series series = record.planned().series();
            for (ForkResult fork : series.family().equals(family) ? record.forks() : List.<ForkResult>of()) {
                Histogram operations = fork.notes().operations;
                operations.setTag(series.name().replaceAll("[,\\s]", "/"));
                log.outputIntervalHistogram(operations);
            }
        }
        AtomicFile.write(folder.resolve(family + ".hlog"), bytes.toByteArray());
    }
}
