/** Writes known data on a device, in a child. */
@NullMarked
package clgauge.pattern.worker;

import org.jspecify.annotations.NullMarked;
