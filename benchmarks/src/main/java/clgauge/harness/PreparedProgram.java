package clgauge.harness;

import clgauge.common.Digest;
import clgauge.opencl.Context;
import clgauge.opencl.DeviceInfo;
import clgauge.opencl.Platforms;
import clgauge.opencl.Program;
import clgauge.opencl.Queue;
import clgauge.process.Job;
import clgauge.process.Scratch;
import clgauge.process.Wire;
import clgauge.programtest.BundledPrograms;
import clgauge.programtest.Launch;
import clgauge.programtest.ProgramTest;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/**
 * A program that was built and tested once for the whole run, in a process that times nothing.
 *
 * @param firstOutput the digest of what the source-built program's first test wrote
 * @param binary saved after every test had run, as an application's cache would hold it; empty if no case needs it
 */
@SuppressWarnings("ArrayRecordComponent")
public record PreparedProgram(String firstOutput, byte[] binary) implements Serializable {
    public static PreparedProgram load(String kernel) {
        return Wire.load(file(kernel), PreparedProgram.class);
    }

    private static Path file(String kernel) {
        return Scratch.inherited().resolve("program-" + Digest.of(kernel));
    }

    /** Also leaves the program in the run's warm driver cache. */
    record Prepare(DeviceInfo device, String kernel, boolean withBinary) implements Job<Boolean> {
        @Override
        public Boolean run(Consumer<Serializable> updates) {
            ProgramTest test = BundledPrograms.get(kernel);
            try (Context context = new Context(Platforms.find(device));
                    Queue queue = context.queue();
                    Program program = context.build(test.source(), test.buildOptions(device))) {
                List<String> outputs = test.subtests().stream()
                        .map(subtest -> Launch.runAndVerify(context, queue, program, subtest))
                        .toList();
                Wire.save(
                        file(kernel), new PreparedProgram(outputs.get(0), withBinary ? program.binary() : new byte[0]));
            }
            return true;
        }
    }
}
