/** Holds the annotations with which a benchmark says what it is. */
@NullMarked
package clgauge.harness.declare;

import org.jspecify.annotations.NullMarked;
