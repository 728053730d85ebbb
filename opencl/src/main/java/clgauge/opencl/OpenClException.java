package clgauge.opencl;

import java.util.function.Function;
import java.util.function.IntSupplier;
import org.jocl.CL;
import org.jocl.CLException;

/** Reports a failed call by its name, what it was asked for, and its error code's name. */
public class OpenClException extends RuntimeException {
    private final int code;

    OpenClException(String call, int code, String more) {
        super(call + " failed: " + name(code) + (more.isBlank() ? "" : "\n" + more.strip()));
        this.code = code;
    }

    public static void check(int code, String call) {
        if (code != CL.CL_SUCCESS) {
            throw new OpenClException(call, code, "");
        }
    }

    /** Builds the message only on failure: this runs inside timed regions. */
    static void check(int code, String call, long bytes) {
        if (code != CL.CL_SUCCESS) {
            throw new OpenClException(call + "(" + bytes + " bytes)", code, "");
        }
    }

    /** Returns a call's code, whether or not the application has told JOCL to throw. */
    static int codeOf(IntSupplier call) {
        try {
            return call.getAsInt();
        } catch (CLException thrown) {
            return thrown.getStatus();
        }
    }

    /** Makes a call that returns an object and leaves its code in the array it is given. */
    static <T> T create(String call, Function<int[], T> creation) {
        int[] code = new int[1];
        try {
            T created = creation.apply(code);
            check(code[0], call);
            return created;
        } catch (CLException thrown) {
            throw new OpenClException(call, thrown.getStatus(), "");
        }
    }

    private static String name(int code) {
        String name = CL.stringFor_errorCode(code);
        return name.startsWith("CL_") ? name : "error " + code;
    }

    /** Tells whether the driver declined for want of memory, or because an object is too large. */
    public boolean isOutOfMemory() {
        return code == CL.CL_MEM_OBJECT_ALLOCATION_FAILURE
                || code == CL.CL_OUT_OF_RESOURCES
                || code == CL.CL_OUT_OF_HOST_MEMORY
                || code == CL.CL_INVALID_BUFFER_SIZE
                || code == CL.CL_INVALID_IMAGE_SIZE;
    }

    /** Tells whether a kernel was asked for, or launched, in a way that does not fit its source. */
    public boolean isMisuseOfKernel() {
        return code == CL.CL_INVALID_KERNEL_NAME
                || code == CL.CL_INVALID_ARG_INDEX
                || code == CL.CL_INVALID_ARG_SIZE
                || code == CL.CL_INVALID_ARG_VALUE
                || code == CL.CL_INVALID_KERNEL_ARGS
                || code == CL.CL_INVALID_WORK_GROUP_SIZE
                || code == CL.CL_INVALID_GLOBAL_WORK_SIZE;
    }
}
