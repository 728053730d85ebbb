package clgauge.harness.worker;

import clgauge.opencl.Context;
import clgauge.opencl.Resource;
import clgauge.opencl.cache.HelperPrograms;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Holds an open device. A round's process has one, which all its cases share; each thread of a fork opens its own. */
final class DeviceSession implements Resource {
    private static @Nullable DeviceSession shared;

    final Context context;
    final HelperPrograms helpers;
    private boolean used;
    private boolean compilerIsWarm;

    DeviceSession(Context context) {
        this.context = context;
        helpers = new HelperPrograms(context);
    }

    static synchronized void share(DeviceSession session) {
        shared = session;
    }

    static synchronized Optional<DeviceSession> shared() {
        return Optional.ofNullable(shared);
    }

    /** Returns whether no case has used it before. */
    boolean beginCase() {
        boolean first = !used;
        used = true;
        return first;
    }

    /** Runs {@code warming} only once. No case is the first to use the device after that. */
    void warmCompiler(Runnable warming) {
        if (!compilerIsWarm) {
            used = true;
            compilerIsWarm = true;
            warming.run();
        }
    }

    @Override
    public void close() {
        helpers.close();
        context.close();
    }
}
