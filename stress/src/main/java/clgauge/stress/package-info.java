/** Runs the stress tests and returns their records. */
@NullMarked
package clgauge.stress;

import org.jspecify.annotations.NullMarked;
