package clgauge.harness;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;

import clgauge.common.SourceText;
import clgauge.common.Text;
import clgauge.common.UserError;
import clgauge.opencl.Context;
import clgauge.opencl.DeviceInfo;
import clgauge.opencl.OpenClException;
import clgauge.opencl.Queue;
import clgauge.opencl.cache.CachedProgram;
import clgauge.opencl.cache.ProgramSource;
import clgauge.programtest.BundledPrograms;
import clgauge.programtest.Launch;
import clgauge.programtest.ProgramFiles;
import clgauge.programtest.ProgramTest;
import clgauge.programtest.ProgramTestParser;
import clgauge.programtest.Subtest;
import java.io.File;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A program for the build and load benchmarks: a bundled one, or a user's file as it was when the run began.
 *
 * @param file null for a bundled program
 */
public record Subject(String name, @Nullable String file, String text, String extraOptions) implements Serializable {
    public static List<Subject> bundled() {
        return BundledPrograms.NAMES.stream()
                .map(name -> new Subject(name, null, BundledPrograms.text(name), ""))
                .toList();
    }

    /** Named by as little of their paths as tells them apart, so that a series keeps its name when its folder moves. */
    public static List<Subject> of(List<Path> paths, String options) {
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

    public static Subject read(Path file, String name, String options) {
        Subject subject = new Subject(name, file.toString(), SourceText.read(file), options);
        if (!subject.test().isMeantToBuildFromSource()) {
            throw new UserError(
                    file
                            + " is not a program that builds from source: its header gives a binary, or expects the build to fail");
        }
        return subject;
    }

    private @Nullable Path folder() {
        return file == null ? null : Path.of(file).getParent();
    }

    public ProgramTest test() {
        return ProgramTestParser.parse(requireNonNullElse(file, name), folder(), text);
    }

    /** What the driver is given. */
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

    /** What selects it on the command line. */
    List<String> arguments() {
        if (file == null) {
            return List.of("-p", "kernel=" + name);
        }
        return extraOptions.isEmpty()
                ? List.of("--kernel", file)
                : List.of("--kernel", file, "--build-options=" + extraOptions);
    }

    /** Returns the digests of the tests' outputs. */
    List<String> runTests(Context context, CachedProgram built, List<Subtest> subtests) {
        try (Queue queue = context.queue()) {
            return subtests.stream()
                    .map(subtest -> Launch.runAndVerify(context, queue, built.program(), subtest))
                    .toList();
        } catch (OpenClException e) {
            // A stored binary has passed these tests before, so there it is the driver that has changed its mind.
            if (file != null && !built.isHit() && e.isMisuseOfKernel()) {
                throw new UserError(
                        name + ": a test does not fit its kernel; check kernel_name, the arguments and the sizes: "
                                + Text.message(e));
            }
            throw e;
        }
    }
}
