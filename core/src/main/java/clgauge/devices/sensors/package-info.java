/** Reads a device's temperature, power, clocks, error counts and link. It never changes a setting. */
@NullMarked
package clgauge.devices.sensors;

import org.jspecify.annotations.NullMarked;
