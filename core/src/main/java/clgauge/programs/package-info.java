/** Finds and reads users' and bundled programs. */
@NullMarked
package clgauge.programs;

import org.jspecify.annotations.NullMarked;
