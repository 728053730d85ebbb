package clgauge.opencl;

import clgauge.common.WrongDataException;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_context;
import org.jocl.cl_device_id;
import org.jocl.cl_program;
import org.jspecify.annotations.Nullable;

/** A program that has been built for one device. */
public final class Program implements Resource {
    final cl_program id;
    final cl_device_id device;

    private Program(cl_program id, cl_device_id device, String options) {
        this.id = id;
        this.device = device;
        int code = CL.clBuildProgram(id, 1, new cl_device_id[] {device}, options, null, null);
        if (code != CL.CL_SUCCESS) {
            Query build = new Query(
                    "clGetProgramBuildInfo",
                    (name, size, value, returned) -> CL.clGetProgramBuildInfo(id, device, name, size, value, returned));
            String log = build.text(CL.CL_PROGRAM_BUILD_LOG, "CL_PROGRAM_BUILD_LOG");
            close();
            throw new BuildException(
                    "clBuildProgram(" + (options.isBlank() ? "no options" : options.strip()) + ")", code, log);
        }
    }

    static Program fromSource(cl_context context, cl_device_id device, String source, String options) {
        cl_program id = OpenClException.create(
                "clCreateProgramWithSource",
                code -> CL.clCreateProgramWithSource(context, 1, new String[] {source}, null, code));
        return new Program(id, device, options);
    }

    static Program fromBinary(
            cl_context context, cl_device_id device, byte[] binary, String options, int @Nullable [] status) {
        int[] code = new int[1];
        cl_program id = CL.clCreateProgramWithBinary(
                context,
                1,
                new cl_device_id[] {device},
                new long[] {binary.length},
                new byte[][] {binary},
                status,
                code);
        OpenClException.check(
                code[0] == CL.CL_SUCCESS && status != null ? status[0] : code[0],
                "clCreateProgramWithBinary",
                binary.length);
        return new Program(id, device, options);
    }

    public Kernel kernel(String name) {
        return new Kernel(this, name);
    }

    /** Some drivers finish compiling here, which can take longer than the build did. */
    public byte[] binary() {
        long[] size = new long[1];
        OpenClException.check(
                CL.clGetProgramInfo(id, CL.CL_PROGRAM_BINARY_SIZES, Sizeof.size_t, Pointer.to(size), null),
                "clGetProgramInfo(CL_PROGRAM_BINARY_SIZES)");
        if (size[0] == 0) {
            throw new WrongDataException("clGetProgramInfo(CL_PROGRAM_BINARY_SIZES) gave 0 for a built program");
        }
        byte[] binary = new byte[Math.toIntExact(size[0])];
        OpenClException.check(
                CL.clGetProgramInfo(id, CL.CL_PROGRAM_BINARIES, Sizeof.POINTER, Pointer.to(Pointer.to(binary)), null),
                "clGetProgramInfo(CL_PROGRAM_BINARIES)");
        return binary;
    }

    @Override
    public void close() {
        OpenClException.check(CL.clReleaseProgram(id), "clReleaseProgram");
    }
}
