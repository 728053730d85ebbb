/** Builds programs and runs their tests, in a child. */
@NullMarked
package clgauge.programs.worker;

import org.jspecify.annotations.NullMarked;
