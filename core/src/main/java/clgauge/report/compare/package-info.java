/** Reports a comparison. */
@NullMarked
package clgauge.report.compare;

import org.jspecify.annotations.NullMarked;
