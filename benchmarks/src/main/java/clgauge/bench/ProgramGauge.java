package clgauge.bench;

import static java.util.Objects.requireNonNull;

import clgauge.common.WrongDataException;
import clgauge.harness.Gauge;
import clgauge.harness.Initializer;
import clgauge.harness.PreparedProgram;
import clgauge.opencl.Program;
import clgauge.programtest.BundledPrograms;
import clgauge.programtest.Launch;
import clgauge.programtest.ProgramTest;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Param;

/** What the build and load benchmarks share: one program for each operation, run and checked after it. */
public abstract class ProgramGauge extends Gauge {
    @Param({"tiny", "tables", "large"})
    public String kernel;

    @Param({"cold", "warm"})
    public String driverCache;

    protected PreparedProgram prepared;
    /** This operation's build options. */
    protected String options;

    private ProgramTest test;
    private Launch launch;
    private boolean launched;
    private @Nullable Program program;

    @Initializer
    @Override
    protected void open() {
        test = BundledPrograms.get(kernel);
        prepared = PreparedProgram.load(kernel);
    }

    protected final boolean isCold() {
        return driverCache.equals("cold");
    }

    @Initializer
    @Override
    protected void beforeOperation() {
        options = test.buildOptions(context.device());
        launch = new Launch(context, queue, test.subtests().get(0));
        launched = false;
    }

    /** Makes a cold source one that no cache has seen, for the drivers whose caches cannot be switched off. */
    protected final void saltIfCold() {
        options += isCold() ? BundledPrograms.newSalt() : "";
    }

    protected final Program fromSource() {
        program = context.build(test.source(), options);
        return program;
    }

    protected final Program fromBinary(byte[] binary) {
        program = context.load(binary, options);
        return program;
    }

    protected final void launch(Program built) {
        launch.run(built);
        launched = true;
    }

    @Override
    protected void afterOperation() {
        try (Program built = requireNonNull(program);
                Launch finished = launch) {
            if (!launched) {
                launch(built);
            }
            if (!finished.verify().equals(prepared.firstOutput())) {
                throw new WrongDataException("the output differs from that of the program first built from source");
            }
        }
    }

    @Override
    protected void afterTrial() {
        notes.metric("first_in_process", firstOperationMicroseconds(), "us");
    }
}
