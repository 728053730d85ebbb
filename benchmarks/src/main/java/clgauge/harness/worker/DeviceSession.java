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

    @Override
    public void close() {
        helpers.close();
        context.close();
    }
}
