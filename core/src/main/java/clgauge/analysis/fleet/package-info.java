/** Finds the outliers among runs of one device model. */
@NullMarked
package clgauge.analysis.fleet;

import org.jspecify.annotations.NullMarked;
