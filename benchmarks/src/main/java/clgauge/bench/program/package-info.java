/** Times the building and loading of programs. */
@NullMarked
package clgauge.bench.program;

import org.jspecify.annotations.NullMarked;
