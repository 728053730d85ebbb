package clgauge.bench.startup;

import static clgauge.harness.declare.Suite.STANDARD;

import clgauge.bench.program.ProgramBenchmark;
import clgauge.common.Sizes;
import clgauge.harness.declare.Cases;
import clgauge.harness.declare.Charted;
import clgauge.harness.declare.FirstPhaseOf;
import clgauge.harness.declare.HasRole;
import clgauge.harness.declare.InRounds;
import clgauge.harness.declare.JmhDefaults;
import clgauge.harness.declare.Measures;
import clgauge.harness.declare.OncePerProcess;
import clgauge.harness.declare.ScorecardRow;
import clgauge.harness.worker.Initializer;
import clgauge.harness.worker.OpenDevice;
import clgauge.harness.worker.VerifiedBenchmark;
import clgauge.model.Bound;
import clgauge.model.DecidedBy;
import clgauge.model.Family;
import clgauge.model.MainMetric;
import clgauge.model.Role;
import clgauge.opencl.Buffer;
import clgauge.opencl.Context;
import clgauge.opencl.Device;
import clgauge.opencl.HostMemory;
import clgauge.opencl.Platforms;
import clgauge.opencl.Program;
import clgauge.opencl.Queue;
import clgauge.pattern.DataPattern;
import clgauge.process.Worker;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;

/**
 * Measures the steps that every OpenCL process takes once: finding the platforms, which loads every installed driver; creating a
 * context and a queue; its first build, which also loads the compiler; and that build with its first launch.
 *
 * <p>Each sample is a fresh process that starts while no other of ours holds the device. It does not time starting Java, or
 * loading JOCL. A loop would time a driver that is already awake, so there is no warm-up, and only one shot.
 */
@Measures(family = Family.STARTUP, metric = MainMetric.TIME)
@BenchmarkMode(Mode.SingleShotTime)
@InRounds(warmUp = 0, measurement = 0)
public class Startup extends JmhDefaults {
    private static final String CHART = "start-up";
    private static final String TITLE = "The steps of a process's start";

    public static class Searching extends VerifiedBenchmark {
        @Param({"cold", "warm"})
        @HasRole(Role.DRIVER_CACHE)
        public String driverCache;

        @Override
        protected void open() {
            Platforms.loadLibraries();
        }

        @Override
        protected Bound bound() {
            return Bound.HOST_PROCESSOR;
        }

        final void find() {
            Platforms.start(device());
        }

        /** This fails unless the platform lists the very device that was chosen. */
        @Override
        protected void afterOperation() {
            Platforms.find(device());
        }
    }

    public static class Opening extends Searching {
        private Device found;
        private Context context;
        private Queue queue;

        @Initializer
        @Override
        protected void open() {
            super.open();
            Worker.haltWhenOrphaned();
            found = Platforms.find(device());
        }

        @Initializer
        final void create() {
            context = new Context(found);
            queue = context.queue();
        }

        /** A context counts once data has been to its device and back. */
        @Override
        protected void afterOperation() {
            DataPattern pattern = DataPattern.random();
            HostMemory data = HostMemory.pageable((int) (4 * Sizes.KIB));
            try (Queue used = queue;
                    Buffer buffer = context.buffer(data.size())) {
                pattern.fill(data.bytes(), 0);
                used.write(buffer, 0, data);
                pattern.poison(data.bytes(), 0);
                used.read(buffer, 0, data);
                pattern.verify(data.bytes(), 0, "the new context's first buffer");
            }
            OpenDevice.share(context);
        }
    }

    public static class Building extends ProgramBenchmark {
        @Override
        protected boolean buildsFromSource() {
            return true;
        }

        @Override
        protected boolean showsFirstOperation() {
            return false;
        }

        Program build() {
            return fromSource();
        }

        void launch(Program built) {
            start(built);
        }
    }

    @Benchmark
    @OncePerProcess(step = 1)
    @Cases(suite = STANDARD)
    @Charted(name = CHART, title = TITLE, axis = "driverCache", series = "platforms", order = 1)
    @ScorecardRow(label = "Start-up: platforms", order = 650, decidedBy = DecidedBy.HOST, params = "driverCache=warm")
    public void platforms(Searching state) {
        state.find();
    }

    @Benchmark
    @OncePerProcess(step = 2)
    @Cases(suite = STANDARD)
    @Charted(name = CHART, title = TITLE, axis = "driverCache", series = "context and queue", order = 2)
    @ScorecardRow(label = "Start-up: context", order = 660, decidedBy = DecidedBy.HOST, params = "driverCache=warm")
    public void context(Opening state) {
        state.create();
    }

    @Benchmark
    @OncePerProcess(step = 3)
    @FirstPhaseOf("firstResult")
    @Cases(suite = STANDARD, params = "kernel=tables")
    @Charted(name = CHART, title = TITLE, axis = "driverCache", series = "first build of {kernel}", order = 3)
    @ScorecardRow(
            label = "Start-up: first build",
            order = 670,
            decidedBy = DecidedBy.HOST,
            params = "driverCache=cold",
            preferred = "kernel=tables")
    public void firstBuild(Building state) {
        state.build();
    }

    @Benchmark
    @OncePerProcess(step = 3)
    @Cases(suite = STANDARD, params = "kernel=tables")
    @Charted(name = CHART, title = TITLE, axis = "driverCache", series = "first result of {kernel}", order = 4)
    public void firstResult(Building state) {
        Program built = state.build();
        state.endFirstPhase();
        state.launch(built);
    }
}
