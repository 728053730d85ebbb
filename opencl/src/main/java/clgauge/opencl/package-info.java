/** Wraps JOCL in closeable OpenCL objects. */
@NullMarked
package clgauge.opencl;

import org.jspecify.annotations.NullMarked;
