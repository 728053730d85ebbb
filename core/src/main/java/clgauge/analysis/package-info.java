/** Pure functions from records to estimates and verdicts. */
@NullMarked
package clgauge.analysis;

import org.jspecify.annotations.NullMarked;
