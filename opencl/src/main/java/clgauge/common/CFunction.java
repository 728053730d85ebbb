package clgauge.common;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;

/** Calls a function that is written in C. Only a JVM that was given native access may make one. */
public record CFunction(MethodHandle handle) {
    /** Links a function of the C library. */
    public static CFunction of(String name, MemoryLayout result, MemoryLayout... arguments) {
        return of(Linker.nativeLinker().defaultLookup(), name, result, arguments);
    }

    @SuppressWarnings("restricted")
    public static CFunction of(SymbolLookup library, String name, MemoryLayout result, MemoryLayout... arguments) {
        return new CFunction(Linker.nativeLinker()
                .downcallHandle(library.findOrThrow(name), FunctionDescriptor.of(result, arguments)));
    }

    /** The first call takes milliseconds, and each later one some microseconds. Where that matters, invoke the handle exactly. */
    public Object call(Object... arguments) {
        try {
            return handle.invokeWithArguments(arguments);
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }
}
