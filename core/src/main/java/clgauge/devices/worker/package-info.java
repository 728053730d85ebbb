/** Asks the drivers for their platforms and devices, in a child. */
@NullMarked
package clgauge.devices.worker;

import org.jspecify.annotations.NullMarked;
