/** Finding, choosing and reserving devices, and what the host knows about them. */
@NullMarked
package clgauge.devices;

import org.jspecify.annotations.NullMarked;
