package clgauge.opencl;

import clgauge.common.WrongDataException;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.cl_event;
import org.jspecify.annotations.Nullable;

/** Gives a command's completion and timestamps. Pass a new one to the call that enqueues the command. */
public final class Event implements Resource {
    /** Holds times in nanoseconds on the device's clock. */
    public record Timestamps(long queued, long submitted, long started, long ended) {

        public boolean areOrdered() {
            return Long.compareUnsigned(queued, submitted) <= 0
                    && Long.compareUnsigned(submitted, started) <= 0
                    && Long.compareUnsigned(started, ended) <= 0;
        }

        public void requireOrdered() {
            if (!areOrdered()) {
                throw new WrongDataException("the profiling timestamps are out of order: queued " + queued
                        + ", submitted " + submitted + ", started " + started + ", ended " + ended);
            }
        }
    }

    final cl_event id = new cl_event();
    private final cl_event[] asList = {id};

    public void await() {
        OpenClException.check(CL.clWaitForEvents(1, asList), "clWaitForEvents");
    }

    public Timestamps timestamps() {
        return new Timestamps(
                timestamp(CL.CL_PROFILING_COMMAND_QUEUED, "clGetEventProfilingInfo(CL_PROFILING_COMMAND_QUEUED)"),
                timestamp(CL.CL_PROFILING_COMMAND_SUBMIT, "clGetEventProfilingInfo(CL_PROFILING_COMMAND_SUBMIT)"),
                timestamp(CL.CL_PROFILING_COMMAND_START, "clGetEventProfilingInfo(CL_PROFILING_COMMAND_START)"),
                timestamp(CL.CL_PROFILING_COMMAND_END, "clGetEventProfilingInfo(CL_PROFILING_COMMAND_END)"));
    }

    private long timestamp(int which, String call) {
        long[] value = new long[1];
        OpenClException.check(CL.clGetEventProfilingInfo(id, which, Long.BYTES, Pointer.to(value), null), call);
        return value[0];
    }

    static @Nullable cl_event idOf(@Nullable Event event) {
        return event == null ? null : event.id;
    }

    @Override
    public void close() {
        // A call that failed left the event empty.
        if (!id.equals(new cl_event())) {
            OpenClException.check(CL.clReleaseEvent(id), "clReleaseEvent");
        }
    }
}
