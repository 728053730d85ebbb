/** Times the moving of data. */
@NullMarked
package clgauge.bench.transfer;

import org.jspecify.annotations.NullMarked;
