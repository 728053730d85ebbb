package clgauge.bench.program;

import static clgauge.harness.declare.Suite.QUICK;
import static clgauge.harness.declare.Suite.STANDARD;

import clgauge.harness.declare.Cases;
import clgauge.harness.declare.Charted;
import clgauge.harness.declare.FirstPhaseOf;
import clgauge.harness.declare.InRounds;
import clgauge.harness.declare.JmhDefaults;
import clgauge.harness.declare.Measures;
import clgauge.harness.declare.NeedsBinary;
import clgauge.harness.declare.SavesAgainst;
import clgauge.harness.declare.ScorecardRow;
import clgauge.harness.worker.Initializer;
import clgauge.model.DecidedBy;
import clgauge.model.Family;
import clgauge.model.Figure;
import clgauge.model.MainMetric;
import clgauge.opencl.Program;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Measures how long a program's binary takes to load, and to get.
 *
 * <p>{@code load} times creating the program from its binary and building it, and {@code firstResult} adds its first
 * launch. {@code extract} times asking a freshly built program for its binary. None times making the binary, which
 * happens once a run in another process, or the check that each loaded program's output equals the source-built one's.
 *
 * <p>Drivers cache loads too, and a binary cannot be given a new constant: a cold load needs the cache switched off.
 */
@Measures(family = Family.PROGRAM, metric = MainMetric.TIME)
@Warmup(iterations = 1, time = 100, timeUnit = TimeUnit.MILLISECONDS)
@InRounds(warmUp = 50, measurement = 20, first = true)
public class BinaryLoad extends JmhDefaults {
    public static class Loading extends ProgramBenchmark {
        @Override
        protected void open() {
            super.open();
            requireCacheSwitch();
            notes.metric(Figure.BINARY_SIZE, prepared.binary().length, "B");
        }

        @Override
        protected boolean buildsFromSource() {
            return false;
        }

        Program load() {
            return fromBinary(prepared.binary());
        }
    }

    public static class Extracting extends ProgramBenchmark {
        private Program built;
        private byte[] binary = {};

        @Initializer
        @Override
        protected void beforeOperation() {
            super.beforeOperation();
            built = fromSource();
        }

        @Override
        protected boolean buildsFromSource() {
            return true;
        }

        @Override
        protected void afterOperation() {
            built.close();
            fromBinary(binary);
            super.afterOperation();
        }

        /** Its operation follows a build, so even the first is not the first thing that the driver does. */
        @Override
        protected boolean showsFirstOperation() {
            return false;
        }

        @Override
        protected void afterTrial() {
            notes.metric(Figure.BINARY_SIZE, binary.length, "B");
        }
    }

    @Benchmark
    @FirstPhaseOf("firstResult")
    @NeedsBinary
    @Cases(suite = QUICK, params = "kernel=tables")
    @Cases(suite = STANDARD, params = "kernel=large")
    @Charted(
            name = ProgramBenchmark.BUILT_CHART,
            title = ProgramBenchmark.BUILT_TITLE,
            axis = "kernel",
            series = "{driverCache} load",
            order = 2)
    @ScorecardRow(
            label = "Cold load",
            order = 15,
            decidedBy = DecidedBy.HOST,
            params = "driverCache=cold",
            preferred = "kernel=large")
    public void load(Loading state) {
        state.load();
    }

    @Benchmark
    @NeedsBinary
    @Cases(suite = QUICK, params = "kernel=tables driverCache=cold")
    @Cases(suite = STANDARD, params = "kernel=large driverCache=cold")
    @Charted(
            name = ProgramBenchmark.RESULT_CHART,
            title = ProgramBenchmark.RESULT_TITLE,
            axis = "kernel",
            series = "{driverCache} load",
            order = 2)
    @ScorecardRow(
            label = "First result from a binary",
            order = 30,
            decidedBy = DecidedBy.HOST,
            params = "driverCache=cold",
            preferred = "kernel=large")
    @SavesAgainst("ProgramBuild.firstResult")
    public void firstResult(Loading state) {
        Program loaded = state.load();
        state.endFirstPhase();
        state.start(loaded);
    }

    @Benchmark
    @Cases(suite = STANDARD, params = "kernel=tiny driverCache=cold")
    public void extract(Extracting state) {
        state.binary = state.built.binary();
    }
}
