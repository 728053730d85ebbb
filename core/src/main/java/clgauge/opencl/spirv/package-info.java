/** Makes programs from SPIR-V, which JOCL cannot. It stands apart so that the cache needs nothing but JOCL. */
@NullMarked
package clgauge.opencl.spirv;

import org.jspecify.annotations.NullMarked;
