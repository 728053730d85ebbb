package clgauge.check.worker;

import clgauge.common.UserError;
import clgauge.opencl.Context;
import clgauge.opencl.Queue;
import clgauge.opencl.Resource;
import clgauge.pattern.worker.TypedValues;
import clgauge.programs.BundledPrograms;
import clgauge.programs.ProgramFiles;
import clgauge.programs.SourceProgram;
import clgauge.programs.TestVerdict;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Says where a group of tests comes from: a file, or the jar. It is opened in a worker. */
public interface CheckSource extends Serializable {
    /** Holds a group of tests that is open on a device. */
    interface Opened extends Resource {
        List<String> testNames();

        String buildOptions();

        /** The tests run only if this passes. */
        TestVerdict prepare();

        TestVerdict run(int test);
    }

    /** Returns the name that the {@code file} column of {@code checks.csv} shows. */
    String name();

    /** Guesses how long it takes, so that the longest start first. */
    long weight();

    /** Returns the arguments that select it alone on the command line. */
    List<String> arguments();

    Opened open(Context context, Queue queue, CheckOptions options);

    static List<CheckSource> builtIn() {
        List<CheckSource> sources = new ArrayList<>();
        BundledPrograms.NAMES.forEach(name -> sources.add(new ProgramCheck(name, true)));
        List.of("tiny", "tables").forEach(name -> sources.add(new BinaryCheck(name)));
        TypedValues.TYPES.forEach(type -> sources.add(new TypeCheck(type)));
        return sources;
    }

    static List<CheckSource> of(List<Path> paths) {
        return paths.stream()
                .flatMap(path -> ProgramFiles.under(path).stream())
                .map(CheckSource::requireText)
                .distinct()
                .<CheckSource>map(file -> new ProgramCheck(file, false))
                .toList();
    }

    private static String requireText(Path file) {
        if (SourceProgram.isSpirV(file)) {
            throw new UserError(
                    file
                            + " is SPIR-V, and check takes only OpenCL C with a test header; 'startup' and --kernel take SPIR-V");
        }
        return file.toString();
    }
}
