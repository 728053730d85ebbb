package clgauge.bench.program;

import static java.util.Objects.requireNonNull;

import clgauge.harness.declare.Charted;
import clgauge.harness.declare.InRounds;
import clgauge.harness.declare.JmhDefaults;
import clgauge.harness.declare.Measures;
import clgauge.harness.worker.Initializer;
import clgauge.harness.worker.Skip;
import clgauge.model.Family;
import clgauge.model.MainMetric;
import clgauge.opencl.Program;
import clgauge.opencl.cache.ProgramSource;
import clgauge.programs.ProgramForm;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Measures the two halves of a build apart: {@code clCompileProgram}, and {@code clLinkProgram} on the one object that it gave.
 *
 * <p>Each leaves the other half untimed, and the linked program is then run and checked. Drivers divide the work in different
 * ways, so only the sum compares with {@code ProgramBuild.build}.
 */
@Measures(family = Family.PROGRAM, metric = MainMetric.TIME)
@Warmup(iterations = 1, time = 100, timeUnit = TimeUnit.MILLISECONDS)
@InRounds(warmUp = 20, measurement = 30)
public class SeparateBuild extends JmhDefaults {
    public abstract static class Halves extends ProgramBenchmark {
        private ProgramSource.Maker compiler;
        private @Nullable Program object;

        @Override
        protected void open() {
            super.open();
            if (!(prepared.program().form() instanceof ProgramForm.Joined)) {
                throw new Skip("SPIR-V and linked programs have no single compile step; ProgramBuild times them whole");
            }
        }

        @Override
        protected boolean buildsFromSource() {
            return true;
        }

        @Initializer
        @Override
        protected void beforeOperation() {
            super.beforeOperation();
            compiler = source().compiler();
        }

        final void compile() {
            object = compiler.make(context.handle(), context.deviceHandle());
        }

        final void link() {
            adopt(Program.link(context.handle(), context.deviceHandle(), List.of(requireNonNull(object))));
        }

        @Override
        protected void afterOperation() {
            super.afterOperation();
            requireNonNull(object).close();
        }
    }

    public static class Compiling extends Halves {
        @Override
        protected void afterOperation() {
            link();
            super.afterOperation();
        }
    }

    public static class Linking extends Halves {
        @Override
        protected void beforeOperation() {
            super.beforeOperation();
            compile();
        }
    }

    @Benchmark
    @Charted(
            name = ProgramBenchmark.BUILT_CHART,
            title = ProgramBenchmark.BUILT_TITLE,
            axis = "kernel",
            series = "{driverCache} compile",
            order = 3)
    public void compile(Compiling state) {
        state.compile();
    }

    @Benchmark
    @Charted(
            name = ProgramBenchmark.BUILT_CHART,
            title = ProgramBenchmark.BUILT_TITLE,
            axis = "kernel",
            series = "{driverCache} link",
            order = 4)
    public void link(Linking state) {
        state.link();
    }
}
