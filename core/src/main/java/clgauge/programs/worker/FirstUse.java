package clgauge.programs.worker;

import clgauge.common.WrongDataException;
import clgauge.opencl.Context;
import clgauge.opencl.Program;
import clgauge.opencl.Queue;
import clgauge.opencl.Resource;
import clgauge.programs.ProgramForm;
import clgauge.programs.SourceProgram;
import clgauge.programs.format.ProgramTest;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Takes a built program to where an application could use it: runs its first test, or without tests creates its kernels. */
public final class FirstUse implements Resource {
    private final @Nullable Launch launch;
    private int kernels;

    /** This makes the test's buffers, so that {@link #start} can be timed without them. */
    public FirstUse(Context context, Queue queue, ProgramTest test) {
        launch = test.subtestsFor(context.device()).stream()
                .findFirst()
                .map(first -> new Launch(context, queue, first))
                .orElse(null);
    }

    /** Says why this device cannot take the program, or nothing if it can. */
    public static Optional<String> obstacle(Context context, SourceProgram program, ProgramTest test) {
        return program.form() instanceof ProgramForm.Intermediate && !context.takesSpirV()
                ? Optional.of("needs a device that takes SPIR-V")
                : test.obstacle(context.device());
    }

    public boolean launches() {
        return launch != null;
    }

    /** {@code addedKernels} counts those that are no part of the user's program. */
    public void start(Program built, int addedKernels) {
        if (launch == null) {
            kernels = built.createAllKernels() - addedKernels;
        } else {
            launch.run(built);
        }
    }

    /** Verifies the test. Returns what every build of the program must give: the digest of its output, or its number of kernels. */
    public String result() {
        return launch == null ? Integer.toString(kernels) : launch.verify();
    }

    /** Returns the result, so that a caller need not read the output back again. */
    public String requireResult(String expected) {
        if (!result().equals(expected)) {
            throw new WrongDataException(
                    "its " + (launch == null ? "kernels differ from those" : "output differs from that")
                            + " of the program first built from source");
        }
        return expected;
    }

    @Override
    public void close() {
        if (launch != null) {
            launch.close();
        }
    }
}
