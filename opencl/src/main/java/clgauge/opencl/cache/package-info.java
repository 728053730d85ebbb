/** Keeps program binaries on disk, so that an application need not build from source at every start. */
@NullMarked
package clgauge.opencl.cache;

import org.jspecify.annotations.NullMarked;
