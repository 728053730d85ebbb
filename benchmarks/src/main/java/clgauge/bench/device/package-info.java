/** Times kernels. */
@NullMarked
package clgauge.bench.device;

import org.jspecify.annotations.NullMarked;
