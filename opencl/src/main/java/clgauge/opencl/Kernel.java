package clgauge.opencl;

import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_device_id;
import org.jocl.cl_kernel;
import org.jspecify.annotations.Nullable;

/** One kernel of a program, and its arguments. */
public final class Kernel implements Resource {
    final cl_kernel id;
    private final cl_device_id device;
    private long groupSize;
    private final String name;

    Kernel(Program program, String name) {
        this.id = OpenClException.create(
                "clCreateKernel(" + name + ")", code -> CL.clCreateKernel(program.id, name, code));
        this.device = program.device;
        this.name = name;
    }

    public String name() {
        return name;
    }

    /** Sets the arguments in order. */
    public Kernel with(Object... arguments) {
        for (int index = 0; index < arguments.length; index++) {
            set(index, arguments[index]);
        }
        return this;
    }

    /** Takes a buffer, image, sampler, {@code Integer}, {@code Long}, or a value's bytes. */
    // A switch on types makes a class when it first runs, which would add milliseconds to a process's first result.
    @SuppressWarnings("IfChainToSwitch")
    public void set(int index, Object argument) {
        if (argument instanceof MemoryObject memory) {
            set(index, Sizeof.cl_mem, Pointer.to(memory.id));
        } else if (argument instanceof Sampler sampler) {
            set(index, Sizeof.cl_sampler, Pointer.to(sampler.id));
        } else if (argument instanceof Integer value) {
            set(index, Integer.BYTES, Pointer.to(new int[] {value}));
        } else if (argument instanceof Long value) {
            set(index, Long.BYTES, Pointer.to(new long[] {value}));
        } else {
            byte[] value = (byte[]) argument;
            set(index, value.length, Pointer.to(value));
        }
    }

    public void setNullBuffer(int index) {
        set(index, Sizeof.cl_mem, null);
    }

    public void setLocalMemory(int index, long bytes) {
        set(index, bytes, null);
    }

    private void set(int index, long bytes, @Nullable Pointer value) {
        int code = CL.clSetKernelArg(id, index, bytes, value);
        if (code != CL.CL_SUCCESS) {
            throw new OpenClException(
                    "clSetKernelArg(" + name + ", argument " + index + ", " + bytes + " bytes)", code, "");
        }
    }

    /** The largest power of two up to 256 that this kernel can run as one group. */
    public long groupSize() {
        if (groupSize == 0) {
            groupSize = queryGroupSize();
        }
        return groupSize;
    }

    private long queryGroupSize() {
        Query group = new Query(
                "clGetKernelWorkGroupInfo",
                (parameter, size, value, returned) ->
                        CL.clGetKernelWorkGroupInfo(id, device, parameter, size, value, returned));
        return Long.highestOneBit(
                Math.min(256, group.number(CL.CL_KERNEL_WORK_GROUP_SIZE, "CL_KERNEL_WORK_GROUP_SIZE")));
    }

    @Override
    public void close() {
        OpenClException.check(CL.clReleaseKernel(id), "clReleaseKernel");
    }
}
