/** Holds the patterns of the memory test, their schedule, and the making of the error map. Nothing here calls a driver. */
@NullMarked
package clgauge.stress.memory;

import org.jspecify.annotations.NullMarked;
