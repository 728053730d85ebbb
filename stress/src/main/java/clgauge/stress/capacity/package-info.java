/** Chooses the target, and searches for the largest size that works. */
@NullMarked
package clgauge.stress.capacity;

import org.jspecify.annotations.NullMarked;
