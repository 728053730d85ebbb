/** Moves records to and from a run's folder. */
@NullMarked
package clgauge.store;

import org.jspecify.annotations.NullMarked;
