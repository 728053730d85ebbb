/** Closeable OpenCL objects with checked calls. Only this package imports JOCL. */
@NullMarked
package clgauge.opencl;

import org.jspecify.annotations.NullMarked;
