/** Program binaries on disk, for any JOCL application. Needs only JOCL and the JDK. Start at {@link clgauge.opencl.cache.ProgramCache}. */
@NullMarked
package clgauge.opencl.cache;

import org.jspecify.annotations.NullMarked;
