/** Judges one run against a baseline. */
@NullMarked
package clgauge.analysis.compare;

import org.jspecify.annotations.NullMarked;
