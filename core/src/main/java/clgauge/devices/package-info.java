/** Finds, chooses and locks devices, and watches the machine that they are in. */
@NullMarked
package clgauge.devices;

import org.jspecify.annotations.NullMarked;
