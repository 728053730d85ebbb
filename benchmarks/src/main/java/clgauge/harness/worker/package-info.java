/** The harness's half in a child process: runs one case under JMH, and hands back what it measured. */
@NullMarked
package clgauge.harness.worker;

import org.jspecify.annotations.NullMarked;
