package clgauge.programs.format;

import clgauge.opencl.DeviceInfo;
import clgauge.opencl.cache.ProgramSource;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Holds a program, what it needs, and its tests. One without tests only has to build. */
public final class ProgramTest {
    final Requirements requirements = new Requirements();
    final List<Subtest> subtests = new ArrayList<>();
    /** This holds the launch keys of {@code [config]}, which each test starts from. */
    final Subtest defaults = new Subtest();

    boolean hasHeader;
    String options = "";
    boolean expectBuildFailure;
    String source = "";
    byte @Nullable [] binary;

    private final String name;
    private final @Nullable Path folder;

    ProgramTest(String name, @Nullable Path folder) {
        this.name = name;
        this.folder = folder;
    }

    /** Every command gets what a driver is given from here, so that all find the same includes. */
    public ProgramSource programSource(String text, String buildOptions) {
        return new ProgramSource(name, text, buildOptions, folder);
    }

    /** Tells whether its tests need build options that an application which reads the same file would not give. */
    public boolean needsOwnOptions() {
        return !options.isEmpty() || requirements.needsNewLanguage();
    }

    public String source() {
        return source;
    }

    public List<Subtest> subtests() {
        return subtests;
    }

    /** Says why this device cannot run the program, or nothing if it can. */
    public Optional<String> obstacle(DeviceInfo device) {
        return requirements.unmet(device);
    }

    /** Returns the header's options and {@code more}, then the language version unless they name one. */
    public String buildOptions(DeviceInfo device, String more) {
        String given = (options + " " + more).strip();
        int version = requirements.languageVersion(device);
        return !hasHeader || version <= 10 || given.contains("-cl-std")
                ? given
                : (given + " -cl-std=CL" + Requirements.dotted(version)).strip();
    }

    public String buildOptions(DeviceInfo device) {
        return buildOptions(device, "");
    }

    /** Returns the header's {@code build_options}. */
    public String ownOptions() {
        return options;
    }

    public boolean isMeantToBuildFromSource() {
        return binary == null && !expectBuildFailure;
    }

    /** Returns the tests that this device can run. */
    public List<Subtest> subtestsFor(DeviceInfo device) {
        return subtests.stream()
                .filter(subtest -> subtest.obstacle(device).isEmpty())
                .toList();
    }

    public boolean expectsBuildFailure() {
        return expectBuildFailure;
    }

    /** Returns null for a program that is given as source. */
    public byte @Nullable [] binary() {
        return binary;
    }

    /** Returns the kernel that {@code [config]} names, which must exist even if no test launches it. */
    public Optional<String> defaultKernel() {
        return Optional.ofNullable(defaults.kernelName);
    }
}
