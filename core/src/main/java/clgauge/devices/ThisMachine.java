package clgauge.devices;

import clgauge.common.SystemFiles;
import clgauge.common.UserError;
import clgauge.model.Host;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Describes the machine that this process runs on. */
public final class ThisMachine {
    private ThisMachine() {}

    public static Host describe(@Nullable String machine) {
        return new Host(
                machine != null ? machine : hostName(),
                System.getProperty("os.name") + " " + System.getProperty("os.version") + " "
                        + System.getProperty("os.arch"),
                SystemFiles.field(Path.of("/proc/cpuinfo"), "model name")
                        .orElseGet(() ->
                                System.getenv().getOrDefault("PROCESSOR_IDENTIFIER", System.getProperty("os.arch"))),
                Runtime.getRuntime().availableProcessors(),
                System.getProperty("java.vm.name") + " " + System.getProperty("java.vm.version"));
    }

    private static String hostName() {
        // InetAddress asks the name service, which can take seconds on a cluster's node.
        return SystemFiles.read(Path.of("/proc/sys/kernel/hostname")).orElseGet(() -> {
            try {
                return InetAddress.getLocalHost().getHostName();
            } catch (UnknownHostException e) {
                throw new UserError("this machine has no host name; give one with --machine NAME");
            }
        });
    }
}
