package clgauge.common;

import java.nio.file.Path;
import java.util.Map;

/** Names the systems that differ in where things are kept. */
public enum OperatingSystem {
    WINDOWS,
    MACOS,
    OTHER;

    public static OperatingSystem current() {
        String name = System.getProperty("os.name");
        return name.startsWith("Windows") ? WINDOWS : name.startsWith("Mac") ? MACOS : OTHER;
    }

    /** Returns a folder that all the machine's users can write. On Windows and macOS, Java's temporary folder is one user's own. */
    public Path sharedFolder(Map<String, String> environment) {
        String temporary = System.getProperty("java.io.tmpdir");
        return Path.of(
                switch (this) {
                    case WINDOWS -> environment.getOrDefault("PUBLIC", temporary);
                    case MACOS -> "/tmp";
                    case OTHER -> temporary;
                });
    }
}
