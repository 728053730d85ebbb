/** Times what a process pays once, before its first result. */
@NullMarked
package clgauge.bench.startup;

import org.jspecify.annotations.NullMarked;
