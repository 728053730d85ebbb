package clgauge.bench.program;

import static java.util.Objects.requireNonNull;

import clgauge.common.Text;
import clgauge.devices.DriverCache;
import clgauge.harness.declare.HasRole;
import clgauge.harness.worker.Coldness;
import clgauge.harness.worker.DeviceBenchmark;
import clgauge.harness.worker.Initializer;
import clgauge.harness.worker.PreparedProgram;
import clgauge.harness.worker.Skip;
import clgauge.model.Bound;
import clgauge.model.Role;
import clgauge.opencl.Program;
import clgauge.opencl.cache.ProgramSource;
import clgauge.programs.BundledPrograms;
import clgauge.programs.format.ProgramTest;
import clgauge.programs.worker.FirstUse;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Param;

/** Serves the build and load benchmarks with one program for each operation, which it runs and checks afterwards. */
public abstract class ProgramBenchmark extends DeviceBenchmark {
    static final String BUILT_CHART = "build and load";
    static final String BUILT_TITLE = "Time to a built program";
    static final String RESULT_CHART = "first result";
    static final String RESULT_TITLE = "Time to the first result";

    /** {@code --kernel} replaces these. */
    @Param({"tiny", "tables", "large"})
    @HasRole(Role.PROGRAM)
    public String kernel;

    @Param({"cold", "warm"})
    @HasRole(Role.DRIVER_CACHE)
    public String driverCache;

    protected PreparedProgram prepared;

    /** The text and the options are this operation's own, before its includes are looked up. */
    private String text;

    private String options;
    private String driverOptions;
    private ProgramSource.Maker maker;
    private ProgramTest test;
    private FirstUse use;
    private @Nullable Program program;
    private boolean started;

    /** Says that this is a cold case, and that the driver was not shown to forget what it compiled. */
    private boolean mayBeCached;

    @Initializer
    @Override
    protected void open() {
        prepared = PreparedProgram.load(kernel);
        test = prepared.program().test();
        mayBeCached = isCold() && Coldness.found() != Coldness.COLD;
        // A bundled program gets a new constant in every kernel, which no cache can help with.
        if (mayBeCached && (prepared.program().file() != null || !buildsFromSource())) {
            notes.remark(
                    Coldness.found() == Coldness.STILL_CACHES
                            ? "partly warm: this driver repeats a build faster with its cache off"
                            : "not shown to be cold");
        }

        if (prepared.program().file() != null) {
            notes.remark(
                    test.subtestsFor(context.device()).isEmpty()
                            ? "built and its kernels created; not launched"
                            : "launched and verified");
        }
    }

    protected final boolean isCold() {
        return driverCache.equals(Text.word(DriverCache.COLD));
    }

    /** A binary cannot be salted, so its load is cold only as far as the driver's caches are off. */
    protected final void requireCacheSwitch() {
        if (mayBeCached && !context.device().driver().canStartEmpty()) {
            throw mightBeWarm();
        }
    }

    private static Skip mightBeWarm() {
        return new Skip("no way is known to switch this driver's cache off, so it might be warm");
    }

    /** Tells whether the operation builds from source, which a cold case must do from one that no cache has seen. */
    protected abstract boolean buildsFromSource();

    @Initializer
    @Override
    protected void beforeOperation() {
        text = test.source();
        options = test.buildOptions(context.device(), prepared.program().extraOptions());
        if (isCold() && buildsFromSource()) {
            if (prepared.program().file() == null) {
                options += BundledPrograms.newSalt();
            } else if (mayBeCached) {
                // A user's program has no place for a salt, so it gets one more kernel.
                text += prepared.program()
                        .saltKernel(ThreadLocalRandom.current().nextInt())
                        .orElseThrow(ProgramBenchmark::mightBeWarm);
            }
        }
        ProgramSource source = source();
        maker = source.maker();
        driverOptions = source.options();
        use = new FirstUse(context, queue, test);
        started = false;
    }

    protected final ProgramSource source() {
        return prepared.program().source(text, options);
    }

    /** Makes {@code built} the program that is checked and released after the operation. */
    protected final Program adopt(Program built) {
        program = built;
        return built;
    }

    protected final Program fromSource() {
        return adopt(maker.make(context.handle(), context.deviceHandle()));
    }

    protected final Program fromBinary(byte[] binary) {
        return adopt(context.load(binary, driverOptions));
    }

    /** Runs the first test, or creates the kernels of a program that has no tests. */
    protected final void start(Program built) {
        use.start(built, text.length() > test.source().length() ? 1 : 0);
        started = true;
    }

    @Override
    protected void afterOperation() {
        try (Program built = requireNonNull(program);
                FirstUse finished = use) {
            if (!started) {
                start(built);
            }
            finished.requireResult(prepared.firstOutput());
        }
    }

    @Override
    protected boolean showsFirstOperation() {
        return true;
    }

    @Override
    protected Bound bound() {
        return Bound.HOST_PROCESSOR;
    }
}
