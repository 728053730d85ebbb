/** Parses piglit's program-test format. */
@NullMarked
package clgauge.programs.format;

import org.jspecify.annotations.NullMarked;
