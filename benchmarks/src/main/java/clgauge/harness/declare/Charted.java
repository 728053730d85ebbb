package clgauge.harness.declare;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Draws the main metric of a class's or a method's cases. A throughput against a size is drawn as curves, and anything else as rows. */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
public @interface Charted {
    /** Names the parameter whose values run along the chart. */
    String axis();

    /** Benchmarks that give one name share a chart. By default each class has its own. */
    String name() default "";

    String title() default "";

    /** Gives the legend's text, in which a parameter's name in braces stands for its value. The default names the method and the other parameters. */
    String series() default "";

    /** Lower numbers come first in a shared chart. */
    int order() default 0;
}
