/** Reports a run of correctness tests. */
@NullMarked
package clgauge.report.check;

import org.jspecify.annotations.NullMarked;
