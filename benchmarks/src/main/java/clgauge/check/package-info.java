/** Correctness tests, run in a pool of supervised workers. */
@NullMarked
package clgauge.check;

import org.jspecify.annotations.NullMarked;
