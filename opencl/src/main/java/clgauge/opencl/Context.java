package clgauge.opencl;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.invoke.MethodHandles;
import java.util.List;
import org.jocl.CL;
import org.jocl.cl_command_queue;
import org.jocl.cl_context;
import org.jocl.cl_context_properties;
import org.jocl.cl_device_id;
import org.jocl.cl_platform_id;

/** Owns a context on one device, and makes its queues, programs and memory. */
public final class Context implements Resource {
    private static final int DEVICE_IL_VERSION = 0x105B;

    final cl_context id;
    final Device device;

    public Context(Device device) {
        this(device, create(device, new cl_device_id[] {device.id}));
    }

    private Context(Device device, cl_context id) {
        this.device = device;
        this.id = id;
    }

    private static cl_context create(Device first, cl_device_id[] all) {
        cl_context_properties properties = new cl_context_properties();
        properties.addProperty(CL.CL_CONTEXT_PLATFORM, first.platform);
        // This is timed once in a process, where linking a lambda would take longer than some drivers do.
        int[] code = new int[1];
        cl_context id = CL.clCreateContext(properties, all.length, all, null, null, code);
        OpenClException.check(code[0], "clCreateContext(" + first.info().name() + ")");
        return id;
    }

    /** Opens one context on two devices of a platform, and returns it as each of them uses it. Close both. */
    public static List<Context> sharedBy(Device one, Device other) {
        cl_context id = create(one, new cl_device_id[] {one.id, other.id});
        OpenClException.check(CL.clRetainContext(id), "clRetainContext");
        return List.of(new Context(one, id), new Context(other, id));
    }

    /** Loads the classes that making a context and a queue needs, so that the first of those can be timed. */
    public static void loadClasses() {
        new cl_context_properties().addProperty(CL.CL_CONTEXT_PLATFORM, new cl_platform_id());
        for (Class<?> type : List.of(Queue.class, OpenClException.class, cl_context.class, cl_command_queue.class)) {
            try {
                MethodHandles.lookup().ensureInitialized(type);
            } catch (IllegalAccessException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    public DeviceInfo device() {
        return device.info();
    }

    public Queue queue() {
        return new Queue(this, 0);
    }

    /** Returns a queue whose events carry timestamps, which can slow its commands. */
    public Queue profilingQueue() {
        return new Queue(this, CL.CL_QUEUE_PROFILING_ENABLE);
    }

    public Buffer buffer(long bytes) {
        return new Buffer(this, CL.CL_MEM_READ_WRITE, bytes);
    }

    public Program build(String source, String options) {
        return Program.fromSource(id, device.id, source, options);
    }

    public Program load(byte[] binary, String options) {
        return load(binary, options, true);
    }

    public Program load(byte[] binary, String options, boolean withStatus) {
        return Program.fromBinary(id, device.id, binary, options, withStatus);
    }

    /** Tells whether programs can be made from SPIR-V, through the call that came with OpenCL 2.1. */
    public boolean takesSpirV() {
        return !device().version().matches("OpenCL (1\\.\\d|2\\.0).*")
                && DeviceQueries.of(device.id)
                        .optional(DEVICE_IL_VERSION)
                        .filter(names -> UTF_8.decode(names).toString().contains("SPIR-V"))
                        .isPresent();
    }

    public cl_context handle() {
        return id;
    }

    public cl_device_id deviceHandle() {
        return device.id;
    }

    @Override
    public void close() {
        OpenClException.check(CL.clReleaseContext(id), "clReleaseContext");
    }
}
