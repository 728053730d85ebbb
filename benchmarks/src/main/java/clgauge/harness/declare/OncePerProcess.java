package clgauge.harness.declare;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a benchmark method that times a step of a process's start, and so gives one single shot in each fresh process. A
 * process takes the steps in order, and at most one case of each. A case must do the earlier steps itself if they are missing.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface OncePerProcess {
    int step();
}
