/** Holds what the families of benchmarks share. Benchmarks run only in a child. */
@NullMarked
package clgauge.bench;

import org.jspecify.annotations.NullMarked;
