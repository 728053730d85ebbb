/** Closeable OpenCL objects over JOCL. */
@NullMarked
package clgauge.opencl;

import org.jspecify.annotations.NullMarked;
