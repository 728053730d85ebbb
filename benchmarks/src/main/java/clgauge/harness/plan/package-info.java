/** Reads the benchmarks' declarations, and turns them and the user's options into cases. */
@NullMarked
package clgauge.harness.plan;

import org.jspecify.annotations.NullMarked;
