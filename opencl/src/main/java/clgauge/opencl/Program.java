package clgauge.opencl;

import clgauge.common.WrongDataException;
import java.nio.LongBuffer;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_context;
import org.jocl.cl_device_id;
import org.jocl.cl_kernel;
import org.jocl.cl_program;

/** Owns a program that has been built for one device. */
public final class Program implements Resource {
    final cl_program id;
    final cl_device_id device;

    private Program(cl_program id, cl_device_id device) {
        this.id = id;
        this.device = device;
    }

    /** Releases the program and throws with its log, unless {@code code} is success. */
    private Program checked(String call, String options, int code) {
        if (code != CL.CL_SUCCESS) {
            Query build = new Query(
                    "clGetProgramBuildInfo",
                    (name, size, value, returned) -> CL.clGetProgramBuildInfo(id, device, name, size, value, returned));
            String log = build.text(CL.CL_PROGRAM_BUILD_LOG, "CL_PROGRAM_BUILD_LOG");
            close();
            throw new BuildException(
                    call + "(" + (options.isBlank() ? "no options" : options.strip()) + ")", code, log);
        }
        return this;
    }

    /** Builds a program that has just been created, and takes it over. */
    public static Program building(cl_program id, cl_device_id device, String options) {
        return new Program(id, device)
                .checked(
                        "clBuildProgram",
                        options,
                        OpenClException.codeOf(
                                () -> CL.clBuildProgram(id, 1, new cl_device_id[] {device}, options, null, null)));
    }

    private static cl_program create(cl_context context, String source) {
        return OpenClException.create(
                "clCreateProgramWithSource",
                code -> CL.clCreateProgramWithSource(context, 1, new String[] {source}, null, code));
    }

    public static Program fromSource(cl_context context, cl_device_id device, String source, String options) {
        return building(create(context, source), device, options);
    }

    /** Returns an object that has no kernels until it has been through {@link #link}. */
    public static Program compile(cl_context context, cl_device_id device, String source, String options) {
        cl_program id = create(context, source);
        return new Program(id, device)
                .checked(
                        "clCompileProgram",
                        options,
                        OpenClException.codeOf(() -> CL.clCompileProgram(
                                id, 1, new cl_device_id[] {device}, options, 0, null, null, null, null)));
    }

    public static Program link(cl_context context, cl_device_id device, List<Program> objects) {
        int[] code = new int[1];
        cl_program id = CL.clLinkProgram(
                context,
                1,
                new cl_device_id[] {device},
                "",
                objects.size(),
                objects.stream().map(Program::handle).toArray(cl_program[]::new),
                null,
                null,
                code);
        // A driver may give no program, and so no log, when linking fails.
        if (id == null || id.getNativePointer() == 0) {
            throw new BuildException("clLinkProgram", code[0], "");
        }
        return new Program(id, device).checked("clLinkProgram", "", code[0]);
    }

    /** {@code withStatus} says whether to ask for the binary's own status, which the call leaves optional. */
    public static Program fromBinary(
            cl_context context, cl_device_id device, byte[] binary, String options, boolean withStatus) {
        String call = "clCreateProgramWithBinary(" + binary.length + " bytes)";
        int[] status = new int[1];
        cl_program id = OpenClException.create(
                call,
                code -> CL.clCreateProgramWithBinary(
                        context,
                        1,
                        new cl_device_id[] {device},
                        new long[] {binary.length},
                        new byte[][] {binary},
                        withStatus ? status : null,
                        code));
        OpenClException.check(status[0], call);
        return building(id, device, options);
    }

    public cl_program handle() {
        return id;
    }

    /** Creates every kernel, releases it again, and returns how many there are. */
    public int createAllKernels() {
        int[] count = new int[1];
        OpenClException.check(CL.clCreateKernelsInProgram(id, 0, null, count), "clCreateKernelsInProgram");
        cl_kernel[] kernels = new cl_kernel[count[0]];
        if (kernels.length > 0) {
            OpenClException.check(
                    CL.clCreateKernelsInProgram(id, kernels.length, kernels, null), "clCreateKernelsInProgram");
        }
        for (cl_kernel kernel : kernels) {
            OpenClException.check(CL.clReleaseKernel(kernel), "clReleaseKernel");
        }
        return kernels.length;
    }

    public Kernel kernel(String name) {
        return new Kernel(this, name);
    }

    /** Some drivers finish compiling here, which can take longer than the build did. */
    public byte[] binary() {
        Query query = new Query(
                "clGetProgramInfo",
                (name, size, value, returned) -> CL.clGetProgramInfo(id, name, size, value, returned));
        // A program has a binary for each device of its context, though only ours was built.
        LongBuffer devices =
                query.bytes(CL.CL_PROGRAM_DEVICES, "CL_PROGRAM_DEVICES").asLongBuffer();
        LongBuffer sizes = query.bytes(CL.CL_PROGRAM_BINARY_SIZES, "CL_PROGRAM_BINARY_SIZES")
                .asLongBuffer();
        int ours = IntStream.range(0, Math.min(devices.limit(), sizes.limit()))
                .filter(i -> devices.get(i) == device.getNativePointer())
                .findFirst()
                .orElse(0);
        if (sizes.limit() == 0 || sizes.get(ours) == 0) {
            throw new WrongDataException("clGetProgramInfo(CL_PROGRAM_BINARY_SIZES) gave 0 for a built program");
        }
        byte[][] binaries = IntStream.range(0, sizes.limit())
                .mapToObj(i -> new byte[Math.toIntExact(Math.max(1, sizes.get(i)))])
                .toArray(byte[][]::new);
        Pointer places = Pointer.to(Stream.of(binaries).map(Pointer::to).toArray(Pointer[]::new));
        OpenClException.check(
                OpenClException.codeOf(() -> CL.clGetProgramInfo(
                        id, CL.CL_PROGRAM_BINARIES, (long) Sizeof.POINTER * binaries.length, places, null)),
                "clGetProgramInfo(CL_PROGRAM_BINARIES)");
        return binaries[ours];
    }

    @Override
    public void close() {
        OpenClException.check(CL.clReleaseProgram(id), "clReleaseProgram");
    }
}
