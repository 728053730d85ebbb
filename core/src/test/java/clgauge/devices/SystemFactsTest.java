package clgauge.devices;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import clgauge.common.AtomicFile;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SystemFactsTest {
    @TempDir
    Path root;

    private void write(String file, Object text) {
        AtomicFile.write(root.resolve(file), text + "\n");
    }

    @Test
    void freeMemoryIsTheLeastOfTheHostsAndEveryControlGroups() {
        write("proc/meminfo", "MemFree: 1 kB\nMemAvailable:    1000 kB");
        assertThat(FreeMemory.onLinux(root)).contains(1024_000L);

        write("proc/self/cgroup", "0::/job/step");
        write("sys/fs/cgroup/job/step/memory.max", "max");
        write("sys/fs/cgroup/job/memory.max", 9000);
        write("sys/fs/cgroup/job/memory.current", 5000);
        write("sys/fs/cgroup/job/memory.stat", "active_file 7\ninactive_file 1000");
        assertThat(FreeMemory.onLinux(root)).contains(5000L);

        write("proc/self/cgroup", "4:memory:/hidden/from/the/container");
        write("sys/fs/cgroup/memory/memory.limit_in_bytes", 3000);
        write("sys/fs/cgroup/memory/memory.usage_in_bytes", 1000);
        assertThat(FreeMemory.onLinux(root)).contains(2000L);
    }

    @Test
    void aLinkBelowTheCardsBestSaysSo() {
        assertThat(PciLink.at(root)).isNull();

        write("current_link_speed", "32.0 GT/s PCIe");
        write("max_link_speed", "32.0 GT/s PCIe");
        write("current_link_width", 8);
        write("max_link_width", 16);
        assertThat(PciLink.at(root)).isEqualTo("PCIe 5 x8 (card: PCIe 5 x16)");
    }

    @Test
    void aLinksLimitIsThatOfItsSlowestHop() {
        Path card = root.resolve("port/bridge/card");
        assertThat(PciLink.limitAt(card)).isEmpty();

        write("port/bridge/card/current_link_speed", "32.0 GT/s PCIe");
        write("port/bridge/card/current_link_width", 16);
        assertThat(PciLink.limitAt(card).orElseThrow()).isCloseTo(63.0, within(0.05));

        write("port/current_link_speed", "5.0 GT/s PCIe");
        write("port/current_link_width", 8);
        assertThat(PciLink.limitAt(card).orElseThrow()).isCloseTo(4.0, within(0.001));
    }

    @Test
    void aCardsOwnMemoryIsNotTheHostsEvenWhereLinuxCountsIt() {
        write("sys/devices/system/node/node0/cpulist", "0-71");
        write("sys/devices/system/node/node0/meminfo", "Node 0 MemFree: 300 kB");
        write("sys/devices/system/node/node1/cpulist", "");
        for (int onCard : List.of(600, 10)) {
            write("proc/meminfo", "MemAvailable: " + (400 + onCard) + " kB");
            write(
                    "sys/devices/system/node/node1/meminfo",
                    "Node 1 MemTotal: 600 kB\nNode 1 MemFree:  " + onCard + " kB");
            assertThat(FreeMemory.onLinux(root)).contains(400 * 1024L);
        }
    }
}
