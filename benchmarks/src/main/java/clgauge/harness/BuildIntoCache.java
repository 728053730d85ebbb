package clgauge.harness;

import clgauge.common.ExitStatus;
import clgauge.common.Text;
import clgauge.opencl.Context;
import clgauge.opencl.DeviceInfo;
import clgauge.opencl.Platforms;
import clgauge.opencl.cache.CacheException;
import clgauge.opencl.cache.CacheFolder;
import clgauge.opencl.cache.CachedProgram;
import clgauge.opencl.cache.ProgramCache;
import clgauge.process.Job;
import clgauge.programtest.ProgramTest;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;

/** {@code cache build} for one device. Returns the line to print. */
public record BuildIntoCache(DeviceInfo device, Subject subject, String folder) implements Job<BuildIntoCache.Answer> {
    public record Answer(ExitStatus status, String line) implements Serializable {}

    @Override
    public Answer run(Consumer<Serializable> updates) {
        ProgramTest test = subject.test();
        String on = " on " + device.position() + " " + device.name() + ": ";
        Optional<String> obstacle = test.obstacle(device);
        if (obstacle.isPresent()) {
            return new Answer(ExitStatus.OK, "miss" + on + "not built, as it " + obstacle.get());
        }
        ProgramCache cache = new ProgramCache(CacheFolder.open(Path.of(folder), System.err::println));
        try (Context context = new Context(Platforms.find(device));
                CachedProgram built = cache.build(context, subject.source(test, device))) {
            // What is saved then holds the code that some drivers generate only at a launch.
            int tests = Subject.runTests(context, built.program(), test.subtestsFor(device))
                    .size();
            String tested = tests == 0 ? "" : "; " + Text.count(tests, "test") + " passed";
            return new Answer(
                    ExitStatus.OK,
                    (built.isHit() ? "hit" : "miss") + on + built.reason() + tested + (built.save() ? "; saved" : ""));
        } catch (CacheException e) {
            return new Answer(e.isBuildFailure() ? ExitStatus.BAD_INPUT : ExitStatus.FINDING, Text.message(e));
        }
    }
}
