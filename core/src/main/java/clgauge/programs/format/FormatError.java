package clgauge.programs.format;

import clgauge.common.UserError;

/** A malformed test file: which file, which line, and why. */
public final class FormatError extends UserError {
    FormatError(String file, int line, String cause) {
        super(file + ":" + line + ": " + cause);
    }
}
