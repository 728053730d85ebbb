/** Holds the child's half of a start. */
@NullMarked
package clgauge.startup.worker;

import org.jspecify.annotations.NullMarked;
