package clgauge.programs.worker;

import clgauge.common.Text;
import clgauge.common.UserError;
import clgauge.opencl.Context;
import clgauge.opencl.OpenClException;
import clgauge.opencl.Queue;
import clgauge.opencl.cache.CachedProgram;
import clgauge.programs.SourceProgram;
import clgauge.programs.format.Subtest;
import java.util.List;

/** Runs a program's own tests for the commands that time or cache it. */
public final class ProgramTests {
    private ProgramTests() {}

    /** Returns the digests of the tests' outputs. */
    public static List<String> run(
            SourceProgram program, Context context, CachedProgram built, List<Subtest> subtests) {
        try (Queue queue = context.queue()) {
            return subtests.stream()
                    .map(subtest -> Launch.runAndVerify(context, queue, built.program(), subtest))
                    .toList();
        } catch (OpenClException e) {
            // A stored binary has passed these tests before, so there it is the driver that has changed its mind.
            if (program.file() != null && !built.isHit() && e.isMisuseOfKernel()) {
                throw new UserError(program.name()
                        + ": a test does not fit its kernel; check kernel_name, the arguments and the sizes: "
                        + Text.message(e));
            }
            throw e;
        }
    }
}
