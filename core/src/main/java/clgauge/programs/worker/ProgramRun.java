package clgauge.programs.worker;

import static java.util.Objects.requireNonNull;

import clgauge.common.Text;
import clgauge.opencl.BuildException;
import clgauge.opencl.Context;
import clgauge.opencl.Kernel;
import clgauge.opencl.Program;
import clgauge.opencl.Queue;
import clgauge.opencl.Resource;
import clgauge.opencl.Resources;
import clgauge.programs.TestVerdict;
import clgauge.programs.format.ProgramTest;
import clgauge.programs.format.Subtest;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Builds a program test on a device, then judges its tests one at a time. */
public final class ProgramRun implements Resource {
    private final Context context;
    private final Queue queue;
    private final ProgramTest test;
    private final boolean viaBinary;
    private final Resources programs = new Resources();
    private @Nullable Program built;
    private @Nullable Program reloaded;

    /** With {@code viaBinary}, every verdict must also hold for the program's reloaded binary. */
    public ProgramRun(Context context, Queue queue, ProgramTest test, boolean viaBinary) {
        this.context = context;
        this.queue = queue;
        this.test = test;
        this.viaBinary = viaBinary;
    }

    /** The tests can run only if this passes. */
    public TestVerdict build() {
        Optional<String> obstacle = test.obstacle(context.device());
        if (obstacle.isPresent()) {
            return TestVerdict.skip(obstacle.get());
        }
        String options = test.buildOptions(context.device());
        try {
            built = programs.own(
                    test.binary() == null
                            ? test.programSource(test.source(), options).build(context.handle(), context.deviceHandle())
                            : context.load(test.binary(), options));
        } catch (BuildException e) {
            return test.expectsBuildFailure() ? TestVerdict.PASS : TestVerdict.fail(Text.message(e));
        }
        if (test.expectsBuildFailure()) {
            return TestVerdict.fail("the program built, though expect_build_fail says that it must not");
        }
        test.defaultKernel().map(built::kernel).ifPresent(Kernel::close);
        if (viaBinary) {
            reloaded = programs.own(context.load(
                    built.binary(), test.programSource(test.source(), options).options()));
        }
        return TestVerdict.PASS;
    }

    public TestVerdict run(Subtest subtest) {
        Optional<String> obstacle = subtest.obstacle(context.device());
        if (obstacle.isPresent()) {
            return TestVerdict.skip(obstacle.get());
        }
        TestVerdict fromSource = run(subtest, requireNonNull(built));
        TestVerdict fromBinary = reloaded == null ? fromSource : run(subtest, reloaded);
        if (fromBinary.status() == fromSource.status()) {
            return fromSource;
        }
        return TestVerdict.fail(
                fromSource.equals(TestVerdict.PASS)
                        ? "it passes from source, but not from the binary: " + fromBinary.detail()
                        : "it passes from the binary, but not from source: " + fromSource.detail());
    }

    private TestVerdict run(Subtest subtest, Program program) {
        return TestVerdict.of(() -> Launch.runAndVerify(context, queue, program, subtest));
    }

    @Override
    public void close() {
        programs.close();
    }
}
