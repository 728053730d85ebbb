package clgauge.devices.sensors;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ThrottleWatchTest {
    @Test
    void aCounterThatRisesIsSeenOnce(@TempDir Path folder) throws IOException {
        Path counters = Files.writeString(folder.resolve("counters"), "0, 5, 0");
        ThrottleWatch watch =
                new ThrottleWatch(Optional.of(new NvidiaSmi(List.of("sh", "-c", "cat \"$0\"", counters.toString()))));

        assertThat(watch.wasThrottled()).isFalse();
        Files.writeString(counters, "0, 900, 0");
        assertThat(watch.wasThrottled()).isTrue();
        assertThat(watch.wasThrottled()).isFalse();
        Files.delete(counters);
        assertThat(watch.wasThrottled()).isFalse();
    }

    @Test
    void aMachineWithoutTheProgramShowsNothing() {
        assertThat(new ThrottleWatch(Optional.of(new NvidiaSmi(List.of("no-such-program")))).wasThrottled())
                .isFalse();
    }
}
