/** Allocates, fills and checks memory, in a child. */
@NullMarked
package clgauge.stress.worker;

import org.jspecify.annotations.NullMarked;
