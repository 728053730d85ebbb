/** Judges series over many nights. */
@NullMarked
package clgauge.analysis.history;

import org.jspecify.annotations.NullMarked;
