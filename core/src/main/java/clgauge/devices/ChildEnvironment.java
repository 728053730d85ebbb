package clgauge.devices;

import clgauge.process.Scratch;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/**
 * Holds what one side of a comparison adds to the environment of its child processes.
 *
 * @param name gives the side its own driver caches and prepared programs, and is empty for an ordinary run
 */
public record ChildEnvironment(String name, Map<String, String> variables) {
    public static final ChildEnvironment PLAIN = new ChildEnvironment("", Map.of());

    public Path folder() {
        return Scratch.folder().resolve(name);
    }

    /** Returns the same variables with other caches, which are new and empty. */
    public ChildEnvironment withEmptyCaches(String purpose) {
        ChildEnvironment other = new ChildEnvironment(Path.of(name, purpose).toString(), variables);
        Scratch.delete(other.folder());
        return other;
    }

    public Map<String, String> with(DriverCache cache) {
        Path folder = folder();
        Map<String, String> all = new HashMap<>(variables);
        all.putAll(cache.environment(folder));
        all.put(Scratch.VARIABLE, folder.toString());
        return all;
    }
}
