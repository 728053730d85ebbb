package clgauge.programs;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;

import clgauge.common.SourceText;
import clgauge.common.UserError;
import clgauge.opencl.DeviceInfo;
import clgauge.opencl.cache.ProgramSource;
import clgauge.programs.format.ProgramTest;
import clgauge.programs.format.ProgramTestParser;
import java.io.File;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Holds a program for the build and load benchmarks: a bundled one, or a user's file as it was when the run began.
 *
 * @param file is null for a bundled program
 */
public record SourceProgram(String name, @Nullable String file, String text, String extraOptions)
        implements Serializable {
    public static List<SourceProgram> bundled() {
        return BundledPrograms.NAMES.stream()
                .map(name -> new SourceProgram(name, null, BundledPrograms.text(name), ""))
                .toList();
    }

    /**
     * Names each by as little of its path as tells them apart, so that a series keeps its name when its folder moves.
     */
    public static List<SourceProgram> of(List<Path> paths, String options) {
        List<Path> files = paths.stream()
                .flatMap(path -> ProgramFiles.under(path).stream())
                .map(file -> file.toAbsolutePath().normalize())
                .distinct()
                .toList();
        Map<Path, List<Path>> namesakes = files.stream().collect(groupingBy(Path::getFileName));
        return files.stream()
                .map(file -> read(file, shortName(file, requireNonNull(namesakes.get(file.getFileName()))), options))
                .toList();
    }

    private static String shortName(Path file, List<Path> namesakes) {
        for (int first = file.getNameCount() - 1; first > 0; first--) {
            Path tail = file.subpath(first, file.getNameCount());
            if (namesakes.stream().filter(other -> other.endsWith(tail)).count() == 1) {
                return tail.toString().replace(File.separatorChar, '/');
            }
        }
        return file.toString();
    }

    public static SourceProgram read(Path file, String name, String options) {
        SourceProgram program = new SourceProgram(name, file.toString(), SourceText.read(file), options);
        if (!program.test().isMeantToBuildFromSource()) {
            throw new UserError(
                    file
                            + " is not a program that builds from source: its header gives a binary, or expects the build to fail");
        }
        return program;
    }

    private @Nullable Path folder() {
        return file == null ? null : Path.of(file).getParent();
    }

    public ProgramTest test() {
        return ProgramTestParser.parse(requireNonNullElse(file, name), folder(), text);
    }

    /** Returns what the driver is given. */
    public ProgramSource source(ProgramTest test, DeviceInfo device) {
        return test.programSource(test.source(), test.buildOptions(device, extraOptions));
    }

    /** Changes with the program, its includes and its options, and with nothing else: not even its line endings. */
    public String fingerprint() {
        ProgramTest test = test();
        return test.programSource(test.source().replace("\r\n", "\n"), test.ownOptions() + " " + extraOptions)
                .fingerprint()
                .substring(0, 16);
    }

    /** Returns the options that name a user's program on the command line, and none for a bundled one. */
    public List<String> arguments() {
        return file == null
                ? List.of()
                : extraOptions.isEmpty()
                        ? List.of("--kernel", file)
                        : List.of("--kernel", file, "--build-options=" + extraOptions);
    }
}
