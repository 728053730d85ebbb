package clgauge.opencl.cache;

import clgauge.common.Text;
import clgauge.common.UserError;
import clgauge.opencl.BuildException;
import java.io.IOException;

/** Reports a failure in the cache. The message names the operation, then the call or the cause. */
public final class CacheException extends RuntimeException {
    CacheException(String operation, Exception cause) {
        super(operation + ": " + (cause instanceof IOException io ? UserError.reason(io) : Text.message(cause)), cause);
    }

    /** Tells whether a file or folder could not be used, which is no fault of the driver's. */
    public boolean isFileFailure() {
        return getCause() instanceof IOException;
    }

    /** Tells whether the compiler rejected the source. The message then ends with its log. */
    public boolean isBuildFailure() {
        return getCause() instanceof BuildException;
    }
}
