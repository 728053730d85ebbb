/** Shares correctness tests out among a pool of workers. */
@NullMarked
package clgauge.check;

import org.jspecify.annotations.NullMarked;
