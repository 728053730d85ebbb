/** Runs correctness tests, in a child. */
@NullMarked
package clgauge.check.worker;

import org.jspecify.annotations.NullMarked;
