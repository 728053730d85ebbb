/** Estimates means and differences with their intervals. */
@NullMarked
package clgauge.analysis.interval;

import org.jspecify.annotations.NullMarked;
