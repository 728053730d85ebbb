package clgauge.opencl.cache;

import static java.util.Objects.requireNonNullElse;

import clgauge.opencl.Program;
import clgauge.opencl.Resource;
import java.util.function.BooleanSupplier;
import org.jocl.cl_program;
import org.jspecify.annotations.Nullable;

/** A built program, and where it came from. Closing it releases the program. */
public final class CachedProgram implements Resource {
    private final Program program;
    private final @Nullable String missReason;
    private final BooleanSupplier store;
    private boolean saved;

    CachedProgram(Program program, @Nullable String missReason, BooleanSupplier store) {
        this.program = program;
        this.missReason = missReason;
        this.store = store;
    }

    /** JOCL's handle. */
    public cl_program handle() {
        return program.handle();
    }

    public Program program() {
        return program;
    }

    public boolean isHit() {
        return missReason == null;
    }

    /** Why it was a hit or a miss. */
    public String reason() {
        return requireNonNullElse(missReason, "loaded from the cache");
    }

    /**
     * Stores the binary, unless it came from the cache or has been stored. Call this after the first launch: some
     * drivers generate their code only then, and a binary that is saved earlier lacks it.
     *
     * @return whether an entry was written
     * @throws CacheException if the driver gives no binary or the entry cannot be written; the program stays usable
     */
    public boolean save() {
        boolean written = !saved && store.getAsBoolean();
        saved |= written;
        return written;
    }

    @Override
    public void close() {
        program.close();
    }
}
