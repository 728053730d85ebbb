/** A run's records and environment, and the reading and writing of its folder. */
@NullMarked
package clgauge.results;

import org.jspecify.annotations.NullMarked;
