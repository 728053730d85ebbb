/** Runs a case under JMH, in a child. */
@NullMarked
package clgauge.harness.worker;

import org.jspecify.annotations.NullMarked;
