package clgauge.opencl.cache;

import clgauge.common.Digest;
import clgauge.opencl.Context;
import clgauge.opencl.Program;
import clgauge.opencl.Resource;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds, through the user's cache, the programs that a worker needs and does not time. */
public final class HelperPrograms implements Resource {
    private final Context context;
    private final Map<String, CachedProgram> built = new HashMap<>();
    private @Nullable ProgramCache cache;

    public HelperPrograms(Context context) {
        this.context = context;
    }

    public Program build(String source) {
        if (cache == null) {
            cache = ProgramCache.inUserFolder(System.err::println);
        }
        ProgramCache open = cache;
        return built.computeIfAbsent(
                        source,
                        _ -> open.build(
                                context,
                                new ProgramSource(
                                        "clgauge's own " + Digest.of(source).substring(0, 12), source, "", null)))
                .program();
    }

    /** Call this once the programs have run and their results have been verified. */
    public void save() {
        for (CachedProgram program : built.values()) {
            try {
                program.save();
            } catch (CacheException e) {
                // The measurement stands; the next run just builds again.
                System.err.println(e.getMessage());
            }
        }
    }

    @Override
    public void close() {
        built.values().forEach(CachedProgram::close);
    }
}
