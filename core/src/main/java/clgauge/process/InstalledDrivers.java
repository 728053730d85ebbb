package clgauge.process;

import clgauge.common.SystemFiles;
import clgauge.common.Text;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the ICD files through which Linux's OpenCL loader finds its drivers. Other systems have none. */
final class InstalledDrivers {
    private static final String RUNTIME = "libstdc++.so.6";
    private static final Pattern RUNTIME_RELEASE = Pattern.compile("libstdc\\+\\+\\.so\\.6\\.0\\.(\\d{1,3})");

    /** The release of the C++ library that Java itself has loaded, if it has. */
    private static final OptionalInt JAVAS_RELEASE =
            release(SystemFiles.read(Path.of("/proc/self/maps")).orElse(""));

    private InstalledDrivers() {}

    /** As for the loader, {@code OCL_ICD_VENDORS} is a folder of ICD files, one such file, or a library. */
    static List<String> libraries(Map<String, String> environment) {
        File usual = new File(environment.getOrDefault("OPENCL_VENDOR_PATH", "/etc/OpenCL/vendors"));
        String chosen = environment.getOrDefault("OCL_ICD_VENDORS", "");
        File[] files = (chosen.isEmpty() ? usual : new File(chosen)).listFiles((folder, name) -> name.endsWith(".icd"));
        if (files == null && !chosen.endsWith(".icd")) {
            return chosen.contains(".so") ? List.of(chosen) : List.of();
        }
        return (files != null ? Stream.of(files).sorted() : Stream.of(new File(usual, chosen), new File(chosen)))
                .filter(File::isFile)
                .flatMap(file -> SystemFiles.read(file.toPath()).stream())
                .map(Text::firstLine)
                .filter(library -> !library.isEmpty())
                .distinct()
                .toList();
    }

    /**
     * Returns the C++ runtime that a driver brings with it, if that is newer than Java's. A process holds only one, and Java's comes
     * first, so such a driver would not load without help.
     */
    static List<Path> runtimeToPreload(Map<String, String> environment) {
        return libraries(environment).stream()
                .map(File::new)
                .filter(library -> library.isAbsolute() && JAVAS_RELEASE.isPresent())
                .flatMap(library -> Stream.iterate(library.getParentFile(), Objects::nonNull, File::getParentFile)
                        .limit(2))
                .map(folder -> new File(folder, RUNTIME))
                .filter(runtime -> release(runtime) > JAVAS_RELEASE.getAsInt())
                .max(Comparator.comparingInt(InstalledDrivers::release))
                .map(runtime -> List.of(runtime.toPath(), runtime.toPath().resolveSibling("libgcc_s.so.1")))
                .orElse(List.of());
    }

    private static int release(File runtime) {
        try {
            return release(runtime.toPath().toRealPath().toString()).orElse(0);
        } catch (IOException absent) {
            return 0;
        }
    }

    private static OptionalInt release(String text) {
        return RUNTIME_RELEASE
                .matcher(text)
                .results()
                .mapToInt(found -> Integer.parseInt(found.group(1)))
                .findFirst();
    }
}
