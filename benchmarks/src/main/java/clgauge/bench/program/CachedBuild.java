package clgauge.bench.program;

import static clgauge.harness.declare.Suite.STANDARD;

import clgauge.common.WrongDataException;
import clgauge.harness.declare.Cases;
import clgauge.harness.declare.Charted;
import clgauge.harness.declare.InRounds;
import clgauge.harness.declare.JmhDefaults;
import clgauge.harness.declare.Measures;
import clgauge.harness.declare.NeedsBinary;
import clgauge.harness.declare.SavesAgainst;
import clgauge.harness.declare.TimesBuild;
import clgauge.harness.worker.Initializer;
import clgauge.harness.worker.PreparedProgram;
import clgauge.harness.worker.Skip;
import clgauge.model.Family;
import clgauge.model.MainMetric;
import clgauge.opencl.cache.CacheFolder;
import clgauge.opencl.cache.CachedProgram;
import clgauge.opencl.cache.ProgramCache;
import clgauge.process.Scratch;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Measures what caching a program's binary saves an application.
 *
 * <p>It times fingerprinting the source, looking in the cache, building or loading, and the first launch. It does not
 * time opening the cache's folder, checking the output, or saving, which comes after the first result and which
 * {@code BinaryLoad.extract} measures. Each operation checks that it really was the hit or the miss that it is named
 * for.
 */
@Measures(family = Family.PROGRAM, metric = MainMetric.TIME)
@Warmup(iterations = 1, time = 100, timeUnit = TimeUnit.MILLISECONDS)
@InRounds(warmUp = 60, measurement = 20, first = true)
public class CachedBuild extends JmhDefaults {
    public abstract static class Caching extends ProgramBenchmark {
        private ProgramCache cache;

        protected abstract ProgramCache cache();

        @Initializer
        @Override
        protected void open() {
            super.open();
            cache = cache();
        }

        void firstResult() {
            CachedProgram built = cache.build(context, source());
            if (built.isHit() == buildsFromSource()) {
                throw built.outcome() == CachedProgram.Outcome.UNCACHEABLE
                        ? new Skip(built.reason())
                        : new WrongDataException("the cache answered: " + built.reason());
            }
            start(adopt(built.program()));
        }
    }

    public static class Missing extends Caching {
        @Override
        protected ProgramCache cache() {
            return new ProgramCache(CacheFolder.open(Scratch.inherited().resolve("no-programs"), System.err::println));
        }

        @Override
        protected boolean buildsFromSource() {
            return true;
        }
    }

    public static class Hitting extends Caching {
        @Override
        protected ProgramCache cache() {
            requireCacheSwitch();
            return PreparedProgram.cache();
        }

        @Override
        protected boolean buildsFromSource() {
            return false;
        }
    }

    @Benchmark
    @TimesBuild
    @Cases(suite = STANDARD, params = "kernel=tables driverCache=cold")
    @Charted(
            name = ProgramBenchmark.RESULT_CHART,
            title = ProgramBenchmark.RESULT_TITLE,
            axis = "kernel",
            series = "{driverCache}, cache miss",
            order = 3)
    public void miss(Missing state) {
        state.firstResult();
    }

    @Benchmark
    @NeedsBinary
    @Warmup(
            iterations = 1,
            time = 600,
            timeUnit = TimeUnit.MILLISECONDS) // The cache's own Java code has to be compiled too.
    @Cases(suite = STANDARD, params = "kernel=tables driverCache=cold")
    @Charted(
            name = ProgramBenchmark.RESULT_CHART,
            title = ProgramBenchmark.RESULT_TITLE,
            axis = "kernel",
            series = "{driverCache}, cache hit",
            order = 3)
    @SavesAgainst("miss")
    public void hit(Hitting state) {
        state.firstResult();
    }
}
