package clgauge.bench;

import static clgauge.harness.Suite.QUICK;
import static clgauge.harness.Suite.STANDARD;

import clgauge.harness.Cases;
import clgauge.harness.FirstPhaseOf;
import clgauge.harness.InRounds;
import clgauge.harness.TimesBuild;
import clgauge.opencl.Program;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Warmup;

/**
 * How long a program takes to build from source.
 *
 * <p>Timed: creating and building the program; for {@code firstResult} also creating its first kernel, launching it and
 * waiting. Not timed: the context, the kernel's buffers, checking the output, and releasing.
 *
 * <p>A plain loop would time the driver's cache. So a cold build has that cache off and a new constant in every
 * kernel; a warm one repeats the same source with a private cache that holds it. The first build of a process also
 * loads the compiler: it is the warm-up, and is reported as {@code first_in_process}.
 */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 1, time = 100, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 2, time = 100, timeUnit = TimeUnit.MILLISECONDS)
@InRounds(warmUp = 20, measurement = 30, first = true)
public class ProgramBuild extends ProgramGauge {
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
    public void build() {
        fromSource();
    }

    @Benchmark
    @TimesBuild
    @Cases(suite = QUICK, params = "kernel=tables driverCache=cold")
    @Cases(suite = STANDARD, params = "kernel=large driverCache=cold")
    public void firstResult() {
        Program built = fromSource();
        endFirstPhase();
        start(built);
    }
}
