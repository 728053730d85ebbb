package clgauge.harness.worker;

import clgauge.opencl.Context;
import clgauge.opencl.Platforms;
import clgauge.opencl.Queue;
import clgauge.opencl.cache.HelperPrograms;
import clgauge.process.Worker;

/** Gives a benchmark an open device and a queue of its own. */
public abstract class DeviceBenchmark extends VerifiedBenchmark {
    protected Context context;
    protected Queue queue;

    /** Builds, through the user's cache, the kernels that are neither built nor run inside a timed region. */
    protected HelperPrograms helpers;

    @Initializer
    @Override
    final boolean connect() {
        DeviceSession session = DeviceSession.shared().orElseGet(this::openOwnSession);
        context = session.context;
        helpers = session.helpers;
        queue = resources.own(context.queue());
        return session.beginCase();
    }

    private DeviceSession openOwnSession() {
        Worker.haltWhenOrphaned();
        return resources.own(new DeviceSession(new Context(Platforms.find(device()))));
    }

    @Override
    final void disconnect() {
        helpers.save();
    }
}
