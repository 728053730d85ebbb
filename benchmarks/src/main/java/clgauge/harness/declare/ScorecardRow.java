package clgauge.harness.declare;

import clgauge.model.DecidedBy;
import clgauge.model.Roof;
import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Gives the scorecard a row from the largest of a method's cases that have {@link #params}. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
@Repeatable(ScorecardRow.Several.class)
public @interface ScorecardRow {
    String label();

    /** Lower numbers come first. */
    int order();

    DecidedBy decidedBy();

    /** These are written as in {@link Cases#params}, with one value each. */
    String params() default "";

    /** Chooses among the cases that are left, and is written like {@link #params}. */
    String preferred() default "";

    /** The default is the class's main metric. */
    String metric() default "";

    /** Asks for rows from all sizes together: a transfer's fixed cost and half-peak size, or the levels of a latency. */
    boolean sweep() default false;

    Roof roof() default Roof.NONE;

    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.METHOD)
    @interface Several {
        ScorecardRow[] value();
    }
}
