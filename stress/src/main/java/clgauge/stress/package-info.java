/** Finds how much memory a device really gives, and proves that it is sound. */
@NullMarked
package clgauge.stress;

import org.jspecify.annotations.NullMarked;
