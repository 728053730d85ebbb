/** Writes results for other programs to read. */
@NullMarked
package clgauge.report.export;

import org.jspecify.annotations.NullMarked;
