package clgauge.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import clgauge.common.AtomicFile;
import clgauge.model.Series;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramLogWriter;

/** Writes {@code <Class>.hlog}, with one tagged histogram in nanoseconds for each verified sample. */
final class LatencyLog {
    private LatencyLog() {}

    static String line(Series series, Histogram operations) {
        operations.setTag(series.name().replaceAll("[,\\s]", "/"));
        return text(log -> log.outputIntervalHistogram(operations));
    }

    static void write(Path folder, List<CaseRecord> records) {
        String header = text(log -> {
            log.outputLogFormatVersion();
            log.outputComment("Nanoseconds of single operations; one interval for each process");
            log.outputLegend();
        });
        records.stream()
                .collect(groupingBy(
                        record -> record.planned().series().benchmarkClass(),
                        Collectors.mapping(record -> record.kept().latencyLog(), joining())))
                .forEach((family, lines) -> AtomicFile.write(folder.resolve(family + ".hlog"), header + lines));
    }

    private static String text(Consumer<HistogramLogWriter> writing) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        writing.accept(new HistogramLogWriter(new PrintStream(bytes, true, UTF_8)));
        return bytes.toString(UTF_8);
    }
}
