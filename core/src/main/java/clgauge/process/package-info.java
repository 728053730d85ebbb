/** Child JVMs under a deadline. Whatever calls a driver runs in one, so that the parent lives to record the outcome. */
@NullMarked
package clgauge.process;

import org.jspecify.annotations.NullMarked;
