/** Reports a run of benchmarks from its records and declarations. */
@NullMarked
package clgauge.report.benchmark;

import org.jspecify.annotations.NullMarked;
