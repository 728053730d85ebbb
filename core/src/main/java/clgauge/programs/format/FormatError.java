package clgauge.programs.format;

import clgauge.common.UserError;

/** Says in which file and line a test is malformed, and why. */
public final class FormatError extends UserError {
    FormatError(String file, int line, String cause) {
        super(file + ":" + line + ": " + cause);
    }
}
