package clgauge.programs.worker;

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
import clgauge.programs.SourceProgram;
import clgauge.programs.format.ProgramTest;
import clgauge.programs.format.Subtest;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Does the work of {@code cache build} for one device, and returns the status and the line to print. */
public record BuildIntoCache(DeviceInfo device, SourceProgram program, String folder)
        implements Job<BuildIntoCache.Answer> {
    public record Answer(ExitStatus status, String line) implements Serializable {}

    @Override
    public Answer run() {
        ProgramTest test = program.test();
        String on = " on " + device.position() + " " + device.name() + ": ";
        Optional<String> obstacle = test.obstacle(device);
        if (obstacle.isPresent()) {
            return new Answer(ExitStatus.OK, "miss" + on + "not built, as it " + obstacle.get());
        }
        ProgramCache cache = new ProgramCache(CacheFolder.open(Path.of(folder), System.err::println));
        // This is what an application's ProgramSource.read gives for the same file and options.
        ProgramSource asRead = test.programSource(test.source(), program.extraOptions());
        try (Context context = new Context(Platforms.find(device))) {
            if (!test.needsOwnOptions()) {
                return new Answer(ExitStatus.OK, build(context, cache, asRead, test.subtestsFor(device), on));
            }
            String tested = build(context, cache, program.source(test, device), test.subtestsFor(device), on);
            return new Answer(
                    ExitStatus.OK,
                    tested + "\n  without the header's options: " + buildIfPossible(context, cache, asRead));
        } catch (CacheException e) {
            if (e.isFileFailure()) {
                throw new UserError(Text.message(e));
            }
            return new Answer(e.isBuildFailure() ? ExitStatus.BAD_INPUT : ExitStatus.FINDING, Text.message(e));
        }
    }

    private String build(
            Context context, ProgramCache cache, ProgramSource source, List<Subtest> subtests, String where) {
        try (CachedProgram built = cache.build(context, source)) {
            // What is saved then holds the code that some drivers generate only at a launch.
            int tests = ProgramTests.run(program, context, built, subtests).size();
            String tested = tests == 0 ? "" : "; " + Text.count(tests, "test") + " passed";
            return (built.isHit() ? "hit" : "miss") + where + built.reason() + tested + (built.save() ? "; saved" : "");
        }
    }

    private String buildIfPossible(Context context, ProgramCache cache, ProgramSource source) {
        try {
            return build(context, cache, source, List.of(), ": ");
        } catch (CacheException e) {
            if (e.isBuildFailure()) {
                return "it does not compile, so give --build-options the options that your application gives";
            }
            throw e;
        }
    }
}
