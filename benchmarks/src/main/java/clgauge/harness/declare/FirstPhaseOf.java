package clgauge.harness.declare;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Says that a benchmark method's operation is how another one's begins. A round then takes both figures from the other,
 * which calls {@code VerifiedBenchmark.endFirstPhase}: that halves the cost, and the part can never exceed the whole.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface FirstPhaseOf {
    /** Names a method of the same class. */
    String value();
}
