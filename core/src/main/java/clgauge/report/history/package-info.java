/** Reports a history. */
@NullMarked
package clgauge.report.history;

import org.jspecify.annotations.NullMarked;
