package clgauge.bench;

import static clgauge.harness.Suite.STANDARD;

import clgauge.common.WrongDataException;
import clgauge.harness.Cases;
import clgauge.harness.InRounds;
import clgauge.harness.NeedsBinary;
import clgauge.harness.PreparedProgram;
import clgauge.harness.TimesBuild;
import clgauge.harness.worker.Initializer;
import clgauge.harness.worker.Skip;
import clgauge.opencl.cache.CacheFolder;
import clgauge.opencl.cache.CachedProgram;
import clgauge.opencl.cache.ProgramCache;
import clgauge.process.Scratch;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Warmup;

/**
 * What caching a program's binary saves an application.
 *
 * <p>Timed: fingerprinting the source, looking in the cache, building or loading, and the first launch. Not timed:
 * opening the cache's folder, checking the output, and saving, which comes after the first result and which {@code
 * BinaryLoad.extract} measures. Each operation checks that it really was the hit or the miss that it is named for.
 */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 1, time = 100, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 2, time = 100, timeUnit = TimeUnit.MILLISECONDS)
@InRounds(warmUp = 60, measurement = 20, first = true)
public class CachedBuild {
    public abstract static class Caching extends ProgramGauge {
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
                throw built.reason().startsWith("it cannot be cached")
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
    public void hit(Hitting state) {
        state.firstResult();
    }
}
