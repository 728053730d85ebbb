/** Samples the planned cases in rounds or forks, and decides when there is enough. */
@NullMarked
package clgauge.harness;

import org.jspecify.annotations.NullMarked;
