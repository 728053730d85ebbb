package clgauge.harness.worker;

import clgauge.common.Text;
import clgauge.common.UserError;
import clgauge.opencl.Context;
import clgauge.opencl.DeviceInfo;
import clgauge.opencl.cache.CacheException;
import clgauge.opencl.cache.CacheFolder;
import clgauge.opencl.cache.CachedProgram;
import clgauge.opencl.cache.ProgramCache;
import clgauge.process.ReportingJob;
import clgauge.process.Scratch;
import clgauge.process.SharedValue;
import clgauge.process.Signal;
import clgauge.programs.SourceProgram;
import clgauge.programs.format.ProgramTest;
import clgauge.programs.format.Subtest;
import clgauge.programs.worker.FirstUse;
import clgauge.programs.worker.ProgramTests;
import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Holds a program that was built and tested once for the whole run, in a process that times nothing.
 *
 * @param firstOutput is the digest of what its first test wrote, or for a program without tests its number of kernels
 * @param binary was saved after the first launch, as an application's cache would hold it, and is empty if no case
 *     needs it
 */
@SuppressWarnings("ArrayRecordComponent")
public record PreparedProgram(SourceProgram program, String firstOutput, byte[] binary) implements Serializable {
    public sealed interface Answer extends Serializable {}

    public record Ready(Duration buildTime) implements Answer {}

    /** Says that the device lacks something that the program needs. */
    public record Unsuited(String reason) implements Answer {}

    /** Says that a user's program does not compile or fit its tests, which is bad input and no finding. */
    public record Rejected(String reason) implements Answer {}

    public static PreparedProgram load(String kernel) {
        return shared(kernel).load();
    }

    /** Opens the run's own program cache, which holds each program whose binary is needed. */
    public static ProgramCache cache() {
        return new ProgramCache(CacheFolder.open(Scratch.inherited().resolve("programs"), System.err::println));
    }

    private static SharedValue<PreparedProgram> shared(String name) {
        return new SharedValue<>(name, PreparedProgram.class);
    }

    /** Builds and tests the program, which also leaves it in the run's warm driver cache. */
    public record Prepare(SourceProgram program, boolean withBinary) implements ReportingJob<Signal, Answer> {
        @Override
        public Answer run(Consumer<Signal> updates) {
            Context context = OpenDevice.context();
            DeviceInfo device = context.device();
            ProgramTest test = program.test();
            Optional<String> obstacle = FirstUse.obstacle(context, program, test);
            if (obstacle.isPresent()) {
                return new Unsuited(obstacle.get());
            }
            long start = System.nanoTime();
            try (CachedProgram built = cache().build(context, program.source(test, device))) {
                Duration buildTime = Duration.ofNanos(System.nanoTime() - start);
                List<Subtest> subtests = test.subtestsFor(device);
                int first = Math.min(1, subtests.size());
                String firstOutput = ProgramTests.run(program, context, built, subtests.subList(0, first)).stream()
                        .findFirst()
                        .orElseGet(() -> Integer.toString(built.program().createAllKernels()));
                if (withBinary) {
                    built.save();
                }
                byte[] binary = withBinary ? built.program().binary() : new byte[0];
                // This restarts the deadline, since the other tests can take as long again.
                updates.accept(Signal.DONE);
                ProgramTests.run(program, context, built, subtests.subList(first, subtests.size()));
                shared(program.name()).save(new PreparedProgram(program, firstOutput, binary));
                return new Ready(buildTime);
            } catch (CacheException e) {
                if (e.isBuildFailure() && program.file() != null) {
                    return new Rejected(program.name() + " does not compile: " + Text.message(e));
                }
                throw e;
            } catch (UserError misfit) {
                return new Rejected(Text.message(misfit));
            }
        }
    }
}
