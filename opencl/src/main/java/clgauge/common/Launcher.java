package clgauge.common;

import java.util.List;

/** Says how to start clgauge again, for the commands that it suggests. */
public final class Launcher {
    private Launcher() {}

    /** A package's launcher names itself, since its user may have no {@code java} to call. Without one, {@code jar} is used. */
    public static List<String> words(String jar) {
        String launcher = System.getenv().getOrDefault("CLGAUGE_LAUNCHER", "");
        return launcher.isEmpty() ? List.of("java", "-jar", jar) : List.of(launcher);
    }

    public static List<String> words() {
        return words("benchmarks.jar");
    }
}
