package clgauge.cli;

import clgauge.harness.plan.Catalogue;
import clgauge.model.Run;
import clgauge.report.benchmark.BenchmarkReport;
import clgauge.report.check.CheckReport;
import clgauge.report.export.Readings;
import clgauge.report.page.RunReport;
import clgauge.startup.report.StartupReport;
import clgauge.store.BenchmarkRecords;
import clgauge.store.CheckRecords;
import clgauge.store.Declarations;
import clgauge.store.FigureSheet;
import clgauge.store.RunFile;
import clgauge.store.RunReader;
import clgauge.stress.records.StressRecords;
import clgauge.stress.report.StressReadings;
import clgauge.stress.report.StressReport;
import java.nio.file.Path;
import java.util.List;

/** Joins each kind of run to the classes that read and report its records. */
final class StoredRuns {
    /** Reading the catalogue takes a moment, so that waits until a JMH file names one of our benchmarks. */
    private static final class OwnBenchmarks {
        static final Declarations DECLARED = new Declarations(Catalogue.all(List.of()).stream()
                .map(Catalogue.Entry::declaration)
                .toList());
    }

    private StoredRuns() {}

    static RunReader reader() {
        return new RunReader(
                kind -> switch (kind) {
                    case BENCHMARKS, STARTUP -> new BenchmarkRecords();
                    case STRESS -> new StressRecords();
                    case CHECK -> new CheckRecords();
                },
                () -> OwnBenchmarks.DECLARED);
    }

    static RunReport report(Path folder) {
        Run run = RunFile.read(folder);
        return switch (run.kind()) {
            case BENCHMARKS -> new BenchmarkReport(run, FigureSheet.RESULTS.read(folder), null);
            case STARTUP -> new StartupReport(run, FigureSheet.RESULTS.read(folder));
            case STRESS -> new StressReport(run, StressRecords.read(folder));
            case CHECK -> new CheckReport(run, CheckRecords.read(folder));
        };
    }

    static Readings readings(Path folder) {
        Run run = RunFile.read(folder);
        return switch (run.kind()) {
            case BENCHMARKS, STARTUP -> Readings.ofFigures(run, FigureSheet.RESULTS.read(folder));
            case STRESS -> StressReadings.of(reader().read(folder), StressRecords.read(folder));
            case CHECK ->
                new Readings(
                        run,
                        List.of(),
                        CheckRecords.read(folder).stream()
                                .filter(row -> row.isFile() && row.status().isFinding())
                                .count(),
                        List.of());
        };
    }
}
