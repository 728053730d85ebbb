package clgauge.devices;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import clgauge.common.CFunction;
import clgauge.common.OperatingSystem;
import clgauge.common.Sizes;
import clgauge.common.SystemFiles;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds how much more memory this process can take without swapping or meeting its container's limit. */
public final class FreeMemory {
    private FreeMemory() {}

    public static long bytes() {
        return onLinux(Path.of("/")).orElseGet(() -> {
            var system = (com.sun.management.OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
            return OperatingSystem.current() == OperatingSystem.MACOS
                    ? system.getTotalMemorySize() / 100 * percentAvailableOnMac()
                    : system.getFreeMemorySize();
        });
    }

    /** Returns what may be taken, leaving the rest of the machine a tenth of the free memory and at least 256 MiB. */
    public static long usableBytes() {
        long free = bytes();
        return Math.max(0, free - Math.max(256 * Sizes.MIB, free / 10));
    }

    /** The JVM's own figure counts the page cache as used, and looks at one control group alone. */
    static Optional<Long> onLinux(Path root) {
        return SystemFiles.kibibytes(root.resolve("proc/meminfo"), "MemAvailable")
                .map(available -> Math.min(Math.max(0, available - freeOnCards(root)), roomInControlGroups(root)));
    }

    /** The JVM's figure there leaves out inactive pages, which are most of what can be had. This is what memory_pressure prints. */
    private static int percentAvailableOnMac() {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment percent = arena.allocate(JAVA_INT);
            CFunction.of("sysctlbyname", JAVA_INT, ADDRESS, ADDRESS, ADDRESS, ADDRESS, JAVA_LONG)
                    .call(
                            arena.allocateFrom("kern.memorystatus_level"),
                            percent,
                            arena.allocateFrom(JAVA_LONG, percent.byteSize()),
                            MemorySegment.NULL,
                            0L);
            return percent.get(JAVA_INT, 0);
        }
    }

    /** Linux counts a coherent card's own memory, as on Grace Hopper, as a node without processors. That is not the host's. */
    private static long freeOnCards(Path root) {
        return Stream.ofNullable(root.resolve("sys/devices/system/node")
                        .toFile()
                        .listFiles((folder, name) -> name.startsWith("node")))
                .flatMap(Stream::of)
                .filter(node ->
                        SystemFiles.read(node.toPath().resolve("cpulist")).equals(Optional.of("")))
                .mapToLong(node -> SystemFiles.kibibytes(
                                node.toPath().resolve("meminfo"), node.getName().replace("node", "Node ") + " MemFree")
                        .orElse(0L))
                .sum();
    }

    private static long roomInControlGroups(Path root) {
        long room = Long.MAX_VALUE;
        for (String line : SystemFiles.read(root.resolve("proc/self/cgroup"))
                .orElse("")
                .lines()
                .toList()) {
            String[] fields = line.split(":", 3);
            boolean unified = fields[1].isEmpty();
            if (unified || fields[1].contains("memory")) {
                Path top = root.resolve(unified ? "sys/fs/cgroup" : "sys/fs/cgroup/memory");
                // A limit on any ancestor binds too; in a container, only the top folder may exist.
                for (Path group = top.resolve(fields[2].substring(1));
                        group != null && group.startsWith(top);
                        group = group.getParent()) {
                    room = Math.min(
                            room,
                            unified
                                    ? Math.min(
                                            room(group, "memory.max", "memory.current", "inactive_file"),
                                            room(group, "memory.high", "memory.current", "inactive_file"))
                                    : room(
                                            group,
                                            "memory.limit_in_bytes",
                                            "memory.usage_in_bytes",
                                            "total_inactive_file"));
                }
            }
        }
        return room;
    }

    private static long room(Path group, String limitFile, String usageFile, String reclaimableKey) {
        Optional<Long> limit = SystemFiles.read(group.resolve(limitFile))
                .filter(text -> text.matches("\\d{1,18}"))
                .map(Long::valueOf);
        if (limit.isEmpty()) {
            return Long.MAX_VALUE;
        }
        long used =
                SystemFiles.read(group.resolve(usageFile)).map(Long::valueOf).orElse(0L);
        long reclaimable = SystemFiles.field(group.resolve("memory.stat"), reclaimableKey)
                .map(Long::valueOf)
                .orElse(0L);
        return Math.max(0, limit.get() - used + reclaimable);
    }
}
