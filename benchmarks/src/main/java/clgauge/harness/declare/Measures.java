package clgauge.harness.declare;

import clgauge.model.Family;
import clgauge.model.MainMetric;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Says what kind of benchmark a class holds. Every benchmark class has one. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Measures {
    Family family();

    MainMetric metric();

    /** Names the metrics that it adds to its notes and that a scorecard row may show. */
    String[] otherMetrics() default {};
}
