package clgauge.results;

import clgauge.common.UserError;

/** A readable file that is no result of any kind, as against a result file that is damaged. */
final class ForeignFile extends UserError {
    ForeignFile(String message) {
        super(message);
    }
}
