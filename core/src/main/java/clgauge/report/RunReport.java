package clgauge.report;

import clgauge.common.UserError;
import clgauge.results.Attempt;
import clgauge.results.Check;
import clgauge.results.Result;
import clgauge.results.RunInfo;
import clgauge.results.StressResult;
import java.nio.file.Path;
import java.util.List;

/** Everything that is shown of a run, whichever command made it. */
public interface RunReport {
    RunInfo run();

    Page page();

    /** The closing table. */
    String text();

    /** The entries of {@code junit.xml}; none if the run has no such file. */
    default List<JUnitXml.Entry> tests() {
        return List.of();
    }

    static RunReport read(Path folder) {
        RunInfo run = RunInfo.read(folder);
        return switch (run.kind()) {
            case "benchmarks" -> new BenchmarkReport(run, Result.Sheet.RESULTS.read(folder), null);
            case "stress" -> new StressReport(run, StressResult.read(folder), Attempt.read(folder));
            case "check" -> new CheckReport(run, Check.read(folder));
            default -> throw new UserError(folder + " holds a run of an unknown kind, '" + run.kind() + "'");
        };
    }
}
