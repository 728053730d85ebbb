package clgauge.programs;

import clgauge.common.Text;
import clgauge.common.WrongDataException;
import clgauge.model.Check;
import java.io.Serializable;

/** Says how a test ended, and why. */
public record TestVerdict(Check.Status status, String detail) implements Serializable {
    public static final TestVerdict PASS = new TestVerdict(Check.Status.PASS, "");

    public static TestVerdict skip(String why) {
        return new TestVerdict(Check.Status.SKIP, why);
    }

    public static TestVerdict fail(String why) {
        return new TestVerdict(Check.Status.FAIL, why);
    }

    /** Passes unless {@code body} meets wrong data. An error from the driver is the caller's to judge. */
    public static TestVerdict of(Runnable body) {
        try {
            body.run();
            return PASS;
        } catch (WrongDataException e) {
            return fail(Text.message(e));
        }
    }
}
