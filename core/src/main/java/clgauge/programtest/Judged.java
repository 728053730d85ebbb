package clgauge.programtest;

import clgauge.common.Text;
import clgauge.common.WrongDataException;
import clgauge.results.Check;
import java.io.Serializable;

/** A test's verdict. */
public record Judged(Check.Status status, String detail) implements Serializable {
    public static final Judged PASS = new Judged(Check.Status.PASS, "");

    public static Judged skip(String why) {
        return new Judged(Check.Status.SKIP, why);
    }

    public static Judged fail(String why) {
        return new Judged(Check.Status.FAIL, why);
    }

    /** Passes unless {@code body} meets wrong data. An error from the driver is the caller's to judge. */
    public static Judged of(Runnable body) {
        try {
            body.run();
            return PASS;
        } catch (WrongDataException e) {
            return fail(Text.message(e));
        }
    }
}
