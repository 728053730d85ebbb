/** The JMH benchmarks. */
@NullMarked
package clgauge.bench;

import org.jspecify.annotations.NullMarked;
