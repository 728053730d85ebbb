package clgauge.process;

import static java.util.Objects.requireNonNull;

import clgauge.common.Sizes;
import clgauge.common.UserError;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Provides the run's private temporary folder, which goes when the process ends. It is also every child's
 * {@code java.io.tmpdir}: JOCL unpacks its library under a fixed name, and must not load one that another user put
 * there.
 */
public final class Scratch {
    public static final String VARIABLE = "CLGAUGE_SCRATCH";

    /** JOCL's unpacked library and the driver's own files need some room. */
    private static final long LEAST_FREE_BYTES = 16 * Sizes.MIB;

    private static @Nullable Path folder;

    private Scratch() {}

    /** Returns the parent's folder, and makes it on first use. */
    public static synchronized Path folder() {
        if (folder == null) {
            try {
                folder = Files.createTempDirectory("clgauge-").toAbsolutePath();
            } catch (IOException e) {
                throw new UserError("cannot write to " + System.getProperty("java.io.tmpdir") + ": "
                        + UserError.reason(e) + "; choose another folder with java -Djava.io.tmpdir=DIR");
            }
            Shutdown.arm(folder);
            // A driver that cannot write its files reports a failed build, and would be blamed for it.
            if (folder.toFile().getTotalSpace() > 0 && folder.toFile().getUsableSpace() < LEAST_FREE_BYTES) {
                throw new UserError("the disk that holds " + folder.getParent()
                        + " is full; free some space, or choose another folder with java -Djava.io.tmpdir=DIR");
            }
        }
        return folder;
    }

    /** Returns the same folder, as a child or grandchild finds it. */
    public static Path inherited() {
        return Path.of(requireNonNull(System.getenv(VARIABLE), "start this through benchmarks.jar"));
    }

    /** Removes what it can: this runs while the process ends, with nobody left to tell. */
    public static void delete(Path tree) {
        File[] children = Files.isSymbolicLink(tree) ? null : tree.toFile().listFiles();
        for (File child : children == null ? new File[0] : children) {
            delete(child.toPath());
        }
        tree.toFile().delete();
    }
}
