package clgauge.harness.declare;

import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Puts cases of a benchmark method into a suite. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
@Repeatable(Cases.Several.class)
public @interface Cases {
    Suite suite();

    /**
     * These are written as {@code "host=pinned size=4B,1GiB"}. A parameter that is left out takes all its declared
     * values.
     */
    String params() default "";

    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.METHOD)
    @interface Several {
        Cases[] value();
    }
}
