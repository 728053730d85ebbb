package clgauge.process;

import static org.assertj.core.api.Assertions.assertThat;

import clgauge.common.AtomicFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InstalledDriversTest {
    @TempDir
    Path root;

    private Map<String, String> driverWithRuntime(String name, int release) throws IOException {
        Path lib = root.resolve(name).resolve("lib");
        AtomicFile.write(lib.resolve("libstdc++.so.6.0." + release), "");
        Files.createSymbolicLink(lib.resolve("libstdc++.so.6"), lib.resolve("libstdc++.so.6.0." + release));
        AtomicFile.write(root.resolve(name).resolve("a.icd"), lib.resolve("driver/libdriver.so") + "\n");
        return Map.of("OCL_ICD_VENDORS", root.resolve(name).toString());
    }

    @Test
    void onlyARuntimeThatIsNewerThanJavasIsPreloaded() throws IOException {
        boolean javaHasOne = Files.readString(Path.of("/proc/self/maps")).contains("libstdc++");
        assertThat(InstalledDrivers.runtimeToPreload(driverWithRuntime("new", 999))
                        .contains(root.resolve("new/lib/libstdc++.so.6")))
                .isEqualTo(javaHasOne);
        assertThat(InstalledDrivers.runtimeToPreload(driverWithRuntime("old", 1)))
                .isEmpty();
    }

    @Test
    void theVariableMayNameAFolderAFileOrALibrary() throws IOException {
        List<String> library = InstalledDrivers.libraries(driverWithRuntime("one", 1));
        assertThat(library).singleElement().asString().endsWith("libdriver.so");
        assertThat(InstalledDrivers.libraries(
                        Map.of("OCL_ICD_VENDORS", root.resolve("one/a.icd").toString())))
                .isEqualTo(library);
        assertThat(InstalledDrivers.libraries(Map.of("OCL_ICD_VENDORS", library.getFirst())))
                .isEqualTo(library);
    }
}
