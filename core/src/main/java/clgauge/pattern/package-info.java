/** Makes data that both the host and a kernel can check. */
@NullMarked
package clgauge.pattern;

import org.jspecify.annotations.NullMarked;
