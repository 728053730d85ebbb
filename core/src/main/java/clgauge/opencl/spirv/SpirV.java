package clgauge.opencl.spirv;

import clgauge.opencl.OpenClException;
import clgauge.opencl.Program;
import clgauge.opencl.cache.ProgramSource;
import com.sun.jna.NativeLibrary;
import java.lang.reflect.Field;
import org.jocl.NativePointerObject;
import org.jocl.cl_program;

/** Calls {@code clCreateProgramWithIL} through JNA, and hands the program over to JOCL. */
public final class SpirV {
    private SpirV() {}

    /** The device must {@link Context#takesSpirV take SPIR-V}. */
    public static ProgramSource.Maker maker(byte[] module, String options) {
        var create = NativeLibrary.getInstance(com.sun.jna.Platform.isLinux() ? "libOpenCL.so.1" : "OpenCL")
                .getFunction("clCreateProgramWithIL");
        Field address = addressField();
        return (context, device) -> {
            int[] code = new int[1];
            var created = create.invokePointer(new Object[] {
                new com.sun.jna.Pointer(context.getNativePointer()),
                module,
                new com.sun.jna.Pointer(module.length),
                code
            });
            OpenClException.check(code[0], "clCreateProgramWithIL(" + module.length + " bytes)");
            cl_program program = new cl_program();
            try {
                address.setLong(program, com.sun.jna.Pointer.nativeValue(created));
            } catch (IllegalAccessException e) {
                throw new IllegalStateException(e);
            }
            return Program.building(program, device, options);
        };
    }

    private static Field addressField() {
        try {
            Field field = NativePointerObject.class.getDeclaredField("nativePointer");
            field.setAccessible(true);
            return field;
        } catch (NoSuchFieldException e) {
            throw new IllegalStateException("this version of JOCL keeps its handles in another way", e);
        }
    }
}
