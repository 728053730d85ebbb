/** Programs that carry their own tests, in piglit's program-test format: parse, run, judge. */
@NullMarked
package clgauge.programtest;

import org.jspecify.annotations.NullMarked;
