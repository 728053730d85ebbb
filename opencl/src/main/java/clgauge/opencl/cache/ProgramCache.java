package clgauge.opencl.cache;

import clgauge.common.Text;
import clgauge.common.WrongDataException;
import clgauge.opencl.Context;
import clgauge.opencl.Device;
import clgauge.opencl.DriverVariables;
import clgauge.opencl.OpenClException;
import clgauge.opencl.Program;
import java.io.IOException;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jocl.cl_context;
import org.jocl.cl_device_id;

/**
 * Builds programs, from a stored binary where a sound and current one exists. It is safe to share among threads and
 * processes, and works with JOCL's exceptions on or off.
 */
public final class ProgramCache {
    private static final String DRIVERS_OPTIONS = DriverVariables.buildOptions(System.getenv());
    private static final Map<String, String> VARIABLES = DriverVariables.steeringCompiler(System.getenv());

    private final CacheFolder folder;

    public ProgramCache(CacheFolder folder) {
        this.folder = folder;
    }

    /** Opens the cache in the user's cache folder, and tells {@code warnings} if a temporary folder has to do. */
    public static ProgramCache inUserFolder(Consumer<String> warnings) {
        return new ProgramCache(CacheFolder.open(CacheFolder.usual(), warnings));
    }

    public CachedProgram build(Context context, ProgramSource source) {
        return build(context.handle(), context.deviceHandle(), source);
    }

    /**
     * Builds for one device of the context. Nothing is stored until {@link CachedProgram#save}.
     *
     * @throws CacheException if the source does not build
     */
    public CachedProgram build(cl_context context, cl_device_id device, ProgramSource source) {
        CacheEntry.Slot slot = new CacheEntry.Slot(
                source.name(),
                source.options(),
                attempt("identifying the device", () -> Device.describeWithDriver(device)));

        Includes includes = source.includesWith(DRIVERS_OPTIONS);
        String fingerprint = Inputs.of(source, includes, VARIABLES);
        CacheFolder.Stored stored = folder.read(slot);
        CacheEntry entry = stored.entry();
        String reason = stored.problem();
        if (includes.whyUncertain().isPresent()) {
            reason = "it cannot be cached: " + includes.whyUncertain().get();
        } else if (entry != null
                && !(entry.slot().equals(slot) && entry.fingerprint().equals(fingerprint))) {
            reason = Inputs.change(entry.fingerprint(), fingerprint);
        } else if (entry != null) {
            try {
                return new CachedProgram(
                        Program.fromBinary(context, device, entry.binary(), source.options(), true),
                        CachedProgram.Outcome.HIT,
                        "loaded from the cache",
                        () -> false);
            } catch (OpenClException refused) {
                reason = "loading binary: " + Text.firstLine(Text.message(refused));
            }
        }
        Program program = attempt("building source", () -> source.build(context, device));
        // A header that was edited during the build may be in the binary without being in the fingerprint.
        boolean storable = includes.whyUncertain().isEmpty() && !includes.isStale();
        return new CachedProgram(
                program,
                includes.whyUncertain().isPresent() ? CachedProgram.Outcome.UNCACHEABLE : CachedProgram.Outcome.MISS,
                reason,
                () -> storable && store(slot, fingerprint, program));
    }

    private boolean store(CacheEntry.Slot slot, String fingerprint, Program program) {
        try {
            return folder.write(new CacheEntry(slot, fingerprint, attempt("saving binary", program::binary)));
        } catch (IOException e) {
            throw new CacheException("saving binary in " + folder.path(), e);
        }
    }

    private static <T> T attempt(String operation, Supplier<T> calls) {
        try {
            return calls.get();
        } catch (OpenClException | WrongDataException e) {
            throw new CacheException(operation, e);
        }
    }
}
