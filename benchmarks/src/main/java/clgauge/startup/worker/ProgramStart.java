package clgauge.startup.worker;

import static java.util.Objects.requireNonNull;

import clgauge.common.SourceText;
import clgauge.common.WrongDataException;
import clgauge.opencl.Context;
import clgauge.opencl.DeviceInfo;
import clgauge.opencl.Program;
import clgauge.opencl.Queue;
import clgauge.opencl.cache.CachedProgram;
import clgauge.opencl.cache.ProgramCache;
import clgauge.opencl.cache.ProgramSource;
import clgauge.programs.ProgramForm;
import clgauge.programs.SourceProgram;
import clgauge.programs.format.ProgramTest;
import clgauge.programs.worker.FirstUse;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Takes one program from its files to its first use, as an application does. */
final class ProgramStart {
    final String name;
    private final FirstUse use;
    private final Supplier<Program> making;
    private final int addedKernels;
    private @Nullable Program built;
    private double microseconds;
    private double lookingUp;

    /** Does beforehand all that an application would not do. With a {@code cache}, the program must come from there if it can. */
    ProgramStart(
            Context context,
            Queue queue,
            SourceProgram program,
            ProgramTest test,
            Optional<String> saltKernel,
            @Nullable ProgramCache cache) {

        name = program.name();
        use = new FirstUse(context, queue, test);
        addedKernels = saltKernel.isPresent() ? 1 : 0;
        if (cache == null) {
            ProgramSource.Maker maker = program.source(
                            test.source() + saltKernel.orElse(""),
                            test.buildOptions(context.device(), program.extraOptions()))
                    .maker();
            making = () -> maker.make(context.handle(), context.deviceHandle());
        } else {
            making = () -> {
                long start = System.nanoTime();
                ProgramSource source = lookUp(program, test, context.device());
                lookingUp = (double) (System.nanoTime() - start) / 1e3;
                return stored(cache.build(context, source));
            };
        }
    }

    /** Does what an application does before it asks the cache: reads the program and its headers. */
    static ProgramSource lookUp(SourceProgram program, ProgramTest test, DeviceInfo device) {
        if (program.file() != null && !(program.form() instanceof ProgramForm.Intermediate)) {
            SourceText.read(Path.of(program.file()));
        }
        return program.source(test, device);
    }

    private static Program stored(CachedProgram cached) {
        if (cached.outcome() == CachedProgram.Outcome.MISS) {
            throw new WrongDataException("its binary was saved, and the cache answered: " + cached.reason());
        }
        return cached.program();
    }

    /** The program stays alive afterwards, as it would in the application. */
    void run() {
        long start = System.nanoTime();
        built = making.get();
        use.start(built, addedKernels);
        microseconds = (double) (System.nanoTime() - start) / 1e3;
    }

    double microseconds() {
        return microseconds;
    }

    /** {@code expected} is what the first start gave, or null in that start. */
    Timeline.Ready verify(@Nullable String expected) {
        String result = expected == null ? use.result() : use.requireResult(expected);
        return new Timeline.Ready(
                microseconds,
                lookingUp,
                result,
                requireNonNull(built).createAllKernels() - addedKernels,
                use.launches());
    }
}
