package clgauge.programs;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import clgauge.common.Digest;
import clgauge.common.InputFile;
import clgauge.common.SourceText;
import clgauge.common.UserError;
import clgauge.opencl.DeviceInfo;
import clgauge.opencl.cache.ProgramSource;
import clgauge.opencl.spirv.SpirV;
import clgauge.programs.format.ProgramTest;
import clgauge.programs.format.ProgramTestParser;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Holds a program to build and load: a bundled one, or a user's file as it was when the run began.
 *
 * @param file is null for a bundled program
 * @param includeFolders stand apart from the options, so that moving them is no edit
 * @param arguments name a user's program on the command line
 */
public record SourceProgram(
        String name,
        @Nullable String file,
        String text,
        String options,
        List<String> includeFolders,
        ProgramForm form,
        List<String> arguments)
        implements Serializable {
    private static final int SPIRV_MAGIC = 0x07230203;
    private static final int SPIRV_HEADER_BYTES = 20;

    public static List<SourceProgram> bundled(String options) {
        return BundledPrograms.NAMES.stream()
                .map(name -> new SourceProgram(
                        name, null, BundledPrograms.text(name), options, List.of(), ProgramForm.ONE_FILE, List.of()))
                .toList();
    }

    /** Reads a source or a {@code .spv} file. The latter takes its tests from a {@code .cl} file of the same name beside it. */
    static SourceProgram read(
            String name,
            Path file,
            String options,
            List<String> includeFolders,
            ProgramForm form,
            List<String> arguments) {
        if (isSpirV(file)) {
            byte[] module = InputFile.bytes(file);
            if (module.length < SPIRV_HEADER_BYTES
                    || module.length % Integer.BYTES != 0
                    || !Set.of(SPIRV_MAGIC, Integer.reverseBytes(SPIRV_MAGIC))
                            .contains(ByteBuffer.wrap(module).getInt())) {
                throw new UserError(file + " is not a binary module of SPIR-V, or is cut short");
            }
            Path tests = Path.of(file.toString().replaceFirst("...$", "cl"));
            return new SourceProgram(
                    name,
                    file.toString(),
                    Files.exists(tests) ? SourceText.read(tests) : "",
                    options,
                    includeFolders,
                    new ProgramForm.Intermediate(module),
                    arguments);
        }
        SourceProgram program = new SourceProgram(
                name, file.toString(), SourceText.read(file), options, includeFolders, form, arguments);
        if (!program.test().isMeantToBuildFromSource()) {
            throw new UserError(
                    file
                            + " is not a program that builds from source: its header gives a binary, or expects the build to fail");
        }
        return program;
    }

    public static boolean isSpirV(Path file) {
        return file.toString().matches("(?is).*\\.spv");
    }

    public SourceProgram named(String other) {
        return new SourceProgram(other, file, text, options, includeFolders, form, arguments);
    }

    public ProgramTest test() {
        return ProgramTestParser.parse(
                requireNonNullElse(file, name),
                file == null ? null : Path.of(file).getParent(),
                text);
    }

    /** Returns the options that an application gives, which are all but those of the test header. */
    public String extraOptions() {
        return (options
                        + includeFolders.stream()
                                .map(folder -> " -I \"" + folder + "\"")
                                .collect(joining()))
                .strip();
    }

    /** Returns what the driver is given. */
    public ProgramSource source(ProgramTest test, DeviceInfo device) {
        return source(test.source(), test.buildOptions(device, extraOptions()));
    }

    /** Does the same with another text for the program's own file, and with these options alone. */
    public ProgramSource source(String ownText, String allOptions) {
        if (file == null) {
            return new ProgramSource(name, ownText, allOptions, null);
        }
        Path own = Path.of(file);
        List<Path> earlier = form.earlierFiles().stream().map(Path::of).toList();
        ProgramSource whole = ProgramSource.joining(earlier, own, ownText, allOptions);
        if (form instanceof ProgramForm.Intermediate spirV) {
            return whole.madeBy("", Digest.of(spirV.module()), () -> SpirV.maker(spirV.module(), extraOptions()));
        }
        return form instanceof ProgramForm.Linked
                ? whole.madeBy(
                        ", linked",
                        "linked",
                        () -> ProgramSource.linking(Stream.concat(
                                        earlier.stream().map(unit -> ProgramSource.read(unit, allOptions)),
                                        Stream.of(ProgramSource.joining(List.of(), own, ownText, allOptions)))
                                .toList()))
                : whole;
    }

    /** Changes with the program, its includes and its options, and with nothing else: not even its line endings. */
    public String fingerprint() {
        ProgramTest test = test();
        return source(test.source().replace("\r\n", "\n"), test.ownOptions() + " " + extraOptions())
                .fingerprintAs(test.ownOptions() + " " + options)
                .substring(0, 16);
    }

    /** Returns one more kernel, which makes a text that no cache has seen. SPIR-V has no place for it. */
    public Optional<String> saltKernel(int salt) {
        return form instanceof ProgramForm.Intermediate
                ? Optional.empty()
                : Optional.of("\nkernel void clgauge_salt(global int* out) { *out = " + salt + "; }\n");
    }
}
