/** Small pieces that every other package needs. */
@NullMarked
package clgauge.common;

import org.jspecify.annotations.NullMarked;
