package clgauge.opencl.cache;

import clgauge.opencl.Program;
import clgauge.opencl.Resource;
import java.util.function.BooleanSupplier;
import org.jocl.cl_program;

/** Owns a built program, and says where it came from. Closing it releases the program. */
public final class CachedProgram implements Resource {
    /** Says where the program came from, and whether it can be stored. */
    public enum Outcome {
        HIT,
        MISS,
        UNCACHEABLE
    }

    private final Program program;
    private final Outcome outcome;
    private final String reason;
    private final BooleanSupplier store;
    private boolean saved;

    CachedProgram(Program program, Outcome outcome, String reason, BooleanSupplier store) {
        this.program = program;
        this.outcome = outcome;
        this.reason = reason;
        this.store = store;
    }

    /** Returns JOCL's handle. */
    public cl_program handle() {
        return program.handle();
    }

    public Program program() {
        return program;
    }

    public Outcome outcome() {
        return outcome;
    }

    public boolean isHit() {
        return outcome == Outcome.HIT;
    }

    /** Says why it was a hit or a miss. */
    public String reason() {
        return reason;
    }

    /**
     * Stores the binary, unless it came from the cache or has been stored, and returns whether it wrote an entry. Call
     * this after the first launch: some drivers generate their code only then, and a binary that is saved earlier lacks
     * it.
     *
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
