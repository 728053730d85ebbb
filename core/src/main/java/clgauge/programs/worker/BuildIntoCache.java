package clgauge.programs.worker;

import static java.util.Objects.requireNonNull;

import clgauge.common.ExitStatus;
import clgauge.common.Text;
import clgauge.common.UserError;
import clgauge.opencl.Context;
import clgauge.opencl.DeviceInfo;
import clgauge.opencl.Platforms;
import clgauge.opencl.cache.CacheException;
import clgauge.opencl.cache.CacheFolder;
import clgauge.opencl.cache.CachedProgram;
import clgauge.opencl.cache.ProgramCache;
import clgauge.opencl.cache.ProgramSource;
import clgauge.process.Job;
import clgauge.process.Signal;
import clgauge.programs.SourceProgram;
import clgauge.programs.format.ProgramTest;
import clgauge.programs.format.Subtest;
import java.io.Serializable;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Builds, tests and stores one program, on the context that {@link Open} has made.
 *
 * @param alsoAsRead asks for the entry that an application looks up too, where the tests need other options
 */
public record BuildIntoCache(SourceProgram program, boolean alsoAsRead) implements Job<BuildIntoCache.Answer> {
    /**
     * Says what became of the program.
     *
     * @param account is the reason for a hit or a miss and what was done, or else the error
     * @param saving is the time that getting and writing its binary took
     */
    public record Answer(ExitStatus status, boolean hit, String account, Duration building, Duration saving)
            implements Serializable {
        public Answer(ExitStatus status, String account) {
            this(status, false, account, Duration.ZERO, Duration.ZERO);
        }
    }

    /** Opens the device and the cache for the jobs that follow. */
    public record Open(DeviceInfo device, String folder) implements Job<Signal> {
        @Override
        public Signal run() {
            opened = new Opened(
                    new Context(Platforms.find(device)),
                    new ProgramCache(CacheFolder.open(Path.of(folder), System.err::println)));
            return Signal.DONE;
        }
    }

    private record Opened(Context context, ProgramCache cache) {}

    private static @Nullable Opened opened;

    @Override
    public Answer run() {
        Opened open = requireNonNull(opened);
        DeviceInfo device = open.context().device();
        ProgramTest test = program.test();
        Optional<String> obstacle = FirstUse.obstacle(open.context(), program, test);
        if (obstacle.isPresent()) {
            return new Answer(ExitStatus.OK, "not built, as it " + obstacle.get());
        }
        // This is what an application's ProgramSource.read gives for the same file and options.
        Supplier<ProgramSource> asRead = () -> program.source(test.source(), program.extraOptions());
        try {
            Answer tested = build(
                    open,
                    alsoAsRead && !test.needsOwnOptions() ? asRead.get() : program.source(test, device),
                    test.subtestsFor(device));
            return !alsoAsRead || !test.needsOwnOptions()
                    ? tested
                    : new Answer(
                            ExitStatus.OK,
                            tested.hit(),
                            tested.account() + "\n  without the header's options: "
                                    + buildIfPossible(open, asRead.get()),
                            tested.building(),
                            tested.saving());
        } catch (CacheException e) {
            if (e.isFileFailure()) {
                throw new UserError(Text.message(e));
            }
            return new Answer(e.isBuildFailure() ? ExitStatus.BAD_INPUT : ExitStatus.FINDING, Text.message(e));
        } catch (UserError misfit) {
            return new Answer(misfit.status(), Text.message(misfit));
        }
    }

    private Answer build(Opened open, ProgramSource source, List<Subtest> subtests) {
        long start = System.nanoTime();
        try (CachedProgram built = open.cache().build(open.context(), source)) {
            Duration building = Duration.ofNanos(System.nanoTime() - start);
            // What is saved then holds the code that some drivers generate only at a launch.
            int tests =
                    ProgramTests.run(program, open.context(), built, subtests).size();
            start = System.nanoTime();
            boolean saved = built.save();
            return new Answer(
                    ExitStatus.OK,
                    built.isHit(),
                    built.reason()
                            + (tests == 0 ? "" : "; " + Text.count(tests, "test") + " passed")
                            + (saved
                                    ? "; saved"
                                    : built.outcome() == CachedProgram.Outcome.MISS
                                            ? "; not saved: it is over the cache's limit, or was edited meanwhile"
                                            : ""),
                    building,
                    saved ? Duration.ofNanos(System.nanoTime() - start) : Duration.ZERO);
        }
    }

    private String buildIfPossible(Opened open, ProgramSource source) {
        try {
            Answer answer = build(open, source, List.of());
            return (answer.hit() ? "hit: " : "miss: ") + answer.account();
        } catch (CacheException e) {
            if (e.isBuildFailure()) {
                return "it does not compile, so give --build-options the options that your application gives";
            }
            throw e;
        }
    }
}
