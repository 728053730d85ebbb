package clgauge.cli;

import clgauge.common.UserError;
import clgauge.programs.ProgramSet;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** Holds the options that name a user's programs. */
final class ProgramOptions {
    @Option(
            names = "--kernel",
            paramLabel = "SET",
            description =
                    "Your own programs: a .cl or .spv file, a folder, a .clset manifest, or the intercept layer's dump. Repeatable.")
    List<Path> kernels = new ArrayList<>();

    @Option(
            names = "--build-options",
            paramLabel = "OPTIONS",
            description = "Options for the OpenCL compiler, added to each program's own.")
    String buildOptions = "";

    @Option(names = "--only", paramLabel = "PROGRAM", description = "Take only this program of the set. Repeatable.")
    List<String> only = new ArrayList<>();

    /** A command's own words arrive as text, since picocli would call one that is no path an unknown argument. */
    void takeFirst(List<String> words) {
        kernels.addAll(0, words.stream().map(Path::of).toList());
    }

    ProgramSet read(List<Path> paths, String options) {
        return ProgramSet.read(paths, options).only(only);
    }

    /** Returns the words that name these programs again. */
    List<String> arguments(List<Path> paths, String options) {
        return Stream.of(
                        paths.stream().map(path -> "--kernel=" + path.toAbsolutePath()),
                        Stream.of(options).filter(given -> !given.isEmpty()).map(given -> "--build-options=" + given),
                        only.stream().map(name -> "--only=" + name))
                .flatMap(words -> words)
                .toList();
    }

    /** Returns nothing if no program was named. */
    Optional<ProgramSet> read() {
        if (kernels.isEmpty() && !(buildOptions.isEmpty() && only.isEmpty())) {
            throw new UserError((only.isEmpty() ? "--build-options" : "--only")
                    + " is for your own programs; name them with --kernel");
        }
        return kernels.isEmpty() ? Optional.empty() : Optional.of(read(kernels, buildOptions));
    }
}
