package clgauge.harness.declare;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Says how long a benchmark runs in each round's process, in milliseconds. Many short samples say more than a few long
 * ones, because processes and moments differ more than neighbouring operations do. A method's values beat its class's.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
public @interface InRounds {
    int warmUp();

    int measurement();

    /** Says whether it is among the figures that get their precision first when time is short. */
    boolean first() default false;

    /**
     * Says whether it compiles so much before its first sample that it should do so beside the run's other
     * preparations.
     */
    boolean rehearse() default false;
}
