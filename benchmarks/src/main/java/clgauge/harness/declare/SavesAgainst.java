package clgauge.harness.declare;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Names the method, of the same class or as {@code Class.method}, that does this one's work without a cache, so that the report gives the saving. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface SavesAgainst {
    String value();
}
