package clgauge.bench.program;

import static java.util.Objects.requireNonNull;

import clgauge.common.Text;
import clgauge.common.WrongDataException;
import clgauge.devices.DriverCache;
import clgauge.harness.declare.HasRole;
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
import clgauge.programs.format.Subtest;
import clgauge.programs.worker.Launch;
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
    private String driverText;
    private String driverOptions;
    private ProgramTest test;
    private @Nullable Subtest firstTest;
    private @Nullable Launch launch;
    private @Nullable Program program;
    /** For a program without tests, this counts the kernels that were created. */
    private int kernels;

    private boolean started;

    @Initializer
    @Override
    protected void open() {
        prepared = PreparedProgram.load(kernel);
        test = prepared.program().test();
        firstTest = test.subtestsFor(context.device()).stream().findFirst().orElse(null);
        if (prepared.program().file() != null) {
            notes.remark(firstTest == null ? "built and its kernels created; not launched" : "launched and verified");
        }
    }

    protected final boolean isCold() {
        return driverCache.equals(Text.word(DriverCache.COLD));
    }

    /** A binary cannot be salted, so its load is cold only with the cache off. */
    protected final void requireCacheSwitch() {
        if (isCold() && !DriverCache.canBeSwitchedOff(context.device())) {
            throw new Skip("no way is known to switch this driver's cache off, so a load might be warm");
        }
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
            } else if (!DriverCache.canBeSwitchedOff(context.device())) {
                // A user's program has no place for a salt, so it gets one more kernel.
                text += "\nkernel void clgauge_salt(global int* out) { *out = "
                        + ThreadLocalRandom.current().nextInt() + "; }\n";
            }
        }
        ProgramSource source = source();
        driverText = source.text();
        driverOptions = source.options();
        launch = firstTest == null ? null : new Launch(context, queue, firstTest);
        started = false;
    }

    protected final ProgramSource source() {
        return test.programSource(text, options);
    }

    /** Makes {@code built} the program that is checked and released after the operation. */
    protected final Program adopt(Program built) {
        program = built;
        return built;
    }

    protected final Program fromSource() {
        return adopt(context.build(driverText, driverOptions));
    }

    protected final Program fromBinary(byte[] binary) {
        return adopt(context.load(binary, driverOptions));
    }

    /** Runs the first test, or creates the kernels of a program that has no tests. */
    protected final void start(Program built) {
        if (launch == null) {
            kernels = built.createAllKernels() - (text.length() > test.source().length() ? 1 : 0);
        } else {
            launch.run(built);
        }
        started = true;
    }

    @Override
    protected void afterOperation() {
        try (Program built = requireNonNull(program);
                Launch finished = launch) {
            if (!started) {
                start(built);
            }
            if (!(finished == null ? Integer.toString(kernels) : finished.verify()).equals(prepared.firstOutput())) {
                throw new WrongDataException(
                        "its " + (finished == null ? "kernels differ from those" : "output differs from that")
                                + " of the program first built from source");
            }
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
