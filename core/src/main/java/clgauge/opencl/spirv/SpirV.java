package clgauge.opencl.spirv;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import clgauge.common.CFunction;
import clgauge.common.OperatingSystem;
import clgauge.opencl.OpenClException;
import clgauge.opencl.Program;
import clgauge.opencl.cache.ProgramSource;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.reflect.Field;
import org.jocl.NativePointerObject;
import org.jocl.cl_program;

/** Calls {@code clCreateProgramWithIL}, and hands the program over to JOCL. */
public final class SpirV {
    private SpirV() {}

    /** The device must {@link Context#takesSpirV take SPIR-V}. */
    @SuppressWarnings("restricted")
    public static ProgramSource.Maker maker(byte[] module, String options) {
        SymbolLookup loader = SymbolLookup.libraryLookup(
                OperatingSystem.current() == OperatingSystem.WINDOWS ? "OpenCL.dll" : "libOpenCL.so.1", Arena.global());
        CFunction create = CFunction.of(loader, "clCreateProgramWithIL", ADDRESS, ADDRESS, ADDRESS, JAVA_LONG, ADDRESS);
        MemorySegment bytes = Arena.ofAuto().allocateFrom(JAVA_BYTE, module);
        MemorySegment code = Arena.ofAuto().allocate(JAVA_INT);
        // The loader refuses this call, which keeps the cost of a first one out of the build's time.
        create.call(MemorySegment.NULL, bytes, bytes.byteSize(), code);
        Field address = addressField();
        return (context, device) -> {
            var created = (MemorySegment)
                    create.call(MemorySegment.ofAddress(context.getNativePointer()), bytes, bytes.byteSize(), code);
            OpenClException.check(code.get(JAVA_INT, 0), "clCreateProgramWithIL(" + module.length + " bytes)");
            cl_program program = new cl_program();
            try {
                address.setLong(program, created.address());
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
