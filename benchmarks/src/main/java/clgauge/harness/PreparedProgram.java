package clgauge.harness;

import clgauge.common.Digest;
import clgauge.common.Text;
import clgauge.common.UserError;
import clgauge.harness.worker.OpenDevice;
import clgauge.opencl.Context;
import clgauge.opencl.DeviceInfo;
import clgauge.opencl.cache.CacheException;
import clgauge.opencl.cache.CacheFolder;
import clgauge.opencl.cache.CachedProgram;
import clgauge.opencl.cache.ProgramCache;
import clgauge.process.Job;
import clgauge.process.Scratch;
import clgauge.process.Wire;
import clgauge.programtest.ProgramTest;
import clgauge.programtest.Subtest;
import java.io.Serializable;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * A program that was built and tested once for the whole run, in a process that times nothing.
 *
 * @param firstOutput the digest of what its first test wrote; for a program without tests, how many kernels it has
 * @param binary saved after the first launch, as an application's cache would hold it; empty if no case needs it
 */
@SuppressWarnings("ArrayRecordComponent")
public record PreparedProgram(Subject subject, String firstOutput, byte[] binary) implements Serializable {
    sealed interface Answer extends Serializable {}

    record Ready(Duration buildTime) implements Answer {}

    /** The device lacks something that the program needs. */
    record Unsuited(String reason) implements Answer {}

    /** A user's program does not compile or fit its tests, which is bad input and no finding. */
    record Rejected(String reason) implements Answer {}

    public static PreparedProgram load(String kernel) {
        return Wire.load(file(kernel), PreparedProgram.class);
    }

    /** The run's own program cache, which holds each program whose binary is needed. */
    public static ProgramCache cache() {
        return new ProgramCache(CacheFolder.open(Scratch.inherited().resolve("programs"), System.err::println));
    }

    private static Path file(String kernel) {
        return Scratch.inherited().resolve("program-" + Digest.of(kernel));
    }

    /** Also leaves the program in the run's warm driver cache. */
    record Prepare(Subject subject, boolean withBinary) implements Job<Answer> {
        @Override
        public Answer run(Consumer<Serializable> updates) {
            Context context = OpenDevice.context();
            DeviceInfo device = context.device();
            ProgramTest test = subject.test();
            Optional<String> obstacle = test.obstacle(device);
            if (obstacle.isPresent()) {
                return new Unsuited(obstacle.get());
            }
            long start = System.nanoTime();
            try (CachedProgram built = cache().build(context, subject.source(test, device))) {
                Duration buildTime = Duration.ofNanos(System.nanoTime() - start);
                List<Subtest> subtests = test.subtestsFor(device);
                int first = Math.min(1, subtests.size());
                String firstOutput = subject.runTests(context, built, subtests.subList(0, first)).stream()
                        .findFirst()
                        .orElseGet(() -> Integer.toString(built.program().createAllKernels()));
                if (withBinary) {
                    built.save();
                }
                byte[] binary = withBinary ? built.program().binary() : new byte[0];
                // Any word restarts the deadline: the other tests can take as long again.
                updates.accept("saved");
                subject.runTests(context, built, subtests.subList(first, subtests.size()));
                Wire.save(file(subject.name()), new PreparedProgram(subject, firstOutput, binary));
                return new Ready(buildTime);
            } catch (CacheException e) {
                if (e.isBuildFailure() && subject.file() != null) {
                    return new Rejected(subject.name() + " does not compile: " + Text.message(e));
                }
                throw e;
            } catch (UserError misfit) {
                return new Rejected(Text.message(misfit));
            }
        }
    }
}
