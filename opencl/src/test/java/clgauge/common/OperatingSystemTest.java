package clgauge.common;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OperatingSystemTest {
    @Test
    void theSharedFolderIsNoOneUsersOwn() {
        Map<String, String> environment = Map.of("PUBLIC", "everyones");
        assertThat(OperatingSystem.WINDOWS.sharedFolder(environment)).isEqualTo(Path.of("everyones"));
        assertThat(OperatingSystem.MACOS.sharedFolder(environment)).isEqualTo(Path.of("/tmp"));
    }
}
