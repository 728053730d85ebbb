package clgauge.bench.program;

import static clgauge.harness.declare.Suite.QUICK;
import static clgauge.harness.declare.Suite.STANDARD;

import clgauge.harness.declare.Cases;
import clgauge.harness.declare.Charted;
import clgauge.harness.declare.FirstPhaseOf;
import clgauge.harness.declare.InRounds;
import clgauge.harness.declare.Measures;
import clgauge.harness.declare.ScorecardRow;
import clgauge.harness.declare.TimesBuild;
import clgauge.model.DecidedBy;
import clgauge.model.Family;
import clgauge.model.MainMetric;
import clgauge.opencl.Program;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Measures how long a program takes to build from source.
 *
 * <p>It times creating and building the program, and {@code firstResult} adds creating its first kernel, launching it
 * and waiting. It does not time the context, the kernel's buffers, checking the output, or releasing.
 *
 * <p>A plain loop would time the driver's cache. So a cold build has that cache off and a new constant in every kernel;
 * a warm one repeats the same source with a private cache that holds it. The first build of a process also loads the
 * compiler: it is the warm-up, and is reported as {@code first_in_process}.
 */
@Measures(family = Family.PROGRAM, metric = MainMetric.TIME)
@Warmup(iterations = 1, time = 100, timeUnit = TimeUnit.MILLISECONDS)
@InRounds(warmUp = 20, measurement = 30, first = true)
public class ProgramBuild extends ProgramBenchmark {
    @Override
    protected boolean buildsFromSource() {
        return true;
    }

    @Benchmark
    @TimesBuild
    @FirstPhaseOf("firstResult")
    @Cases(suite = QUICK, params = "kernel=tables")
    @Cases(suite = STANDARD, params = "kernel=tiny driverCache=cold")
    @Cases(suite = STANDARD, params = "kernel=large")
    @Charted(
            name = ProgramBenchmark.BUILT_CHART,
            title = ProgramBenchmark.BUILT_TITLE,
            axis = "kernel",
            series = "{driverCache} build",
            order = 1)
    @ScorecardRow(
            label = "Cold build",
            order = 10,
            decidedBy = DecidedBy.HOST,
            params = "driverCache=cold",
            preferred = "kernel=large")
    public void build() {
        fromSource();
    }

    @Benchmark
    @TimesBuild
    @Cases(suite = QUICK, params = "kernel=tables driverCache=cold")
    @Cases(suite = STANDARD, params = "kernel=large driverCache=cold")
    @Charted(
            name = ProgramBenchmark.RESULT_CHART,
            title = ProgramBenchmark.RESULT_TITLE,
            axis = "kernel",
            series = "{driverCache} build",
            order = 1)
    @ScorecardRow(
            label = "First result from source",
            order = 20,
            decidedBy = DecidedBy.HOST,
            params = "driverCache=cold",
            preferred = "kernel=large")
    public void firstResult() {
        Program built = fromSource();
        endFirstPhase();
        start(built);
    }
}
