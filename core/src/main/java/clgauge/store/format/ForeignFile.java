package clgauge.store.format;

import clgauge.common.UserError;

/** Says that a readable file is no result of any kind, as against a result file that is damaged. */
public final class ForeignFile extends UserError {
    public ForeignFile(String message) {
        super(message);
    }
}
